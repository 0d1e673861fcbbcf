import pytest
import stilltrue_kubernetes as plugin
from stilltrue_kubernetes.table import REMOVAL

from stilltrue.sdk import Query
from stilltrue.testing import CategoryContract, SourceContract, check_claim, check_text


def manifest(api, kind, title="Deploying"):
    return f"# {title}\n\n```yaml\napiVersion: {api}\nkind: {kind}\n```\n"


def api_claim(text, **options):
    result = check_text(text, plugin, **options)
    (claim,) = [claim for claim in result.claims if claim.category == "kubernetes-api"]
    return claim, result.text


class TestCategory(CategoryContract):
    plugin = plugin
    claims = (manifest("batch/v1beta1", "CronJob"), "Use `policy/v1beta1` for a PodDisruptionBudget.")
    other_texts = (manifest("batch/v1", "CronJob"), manifest("mybatch/v1beta1", "CronJob"))


class TestSource(SourceContract):
    plugin = plugin
    query = Query(attributes=(REMOVAL,), terms=("batch/v1beta1",))


@pytest.mark.parametrize(
    ("api", "kind", "new", "fields_change"),
    [
        ("batch/v1beta1", "CronJob", "batch/v1", False),
        ("extensions/v1beta1", "Ingress", "networking.k8s.io/v1", True),
    ],
)
def test_the_replacement_is_suggested(api, kind, new, fields_change):
    claim, text = api_claim(manifest(api, kind))
    assert (claim.verdict, claim.edit.new, text) == ("wrong", new, manifest(api, kind))
    assert ("Other fields" in claim.reason) == fields_change


def test_a_kind_without_a_replacement_gets_no_edit():
    claim, _ = api_claim(manifest("policy/v1beta1", "PodSecurityPolicy"))
    assert (claim.verdict, claim.edit) == ("wrong", None)


def test_a_kind_that_the_table_lacks_is_left_alone():
    claim, _ = api_claim(manifest("networking.k8s.io/v1beta1", "ServiceCIDR"))
    assert claim.verdict == "undetermined"


@pytest.mark.parametrize("title", ["Migrating your jobs", "Jobs on Kubernetes 1.20", "旧的写法"])
def test_an_old_version_shown_on_purpose_is_not_wrong(title):
    claim, _ = api_claim(manifest("batch/v1beta1", "CronJob", title))
    assert claim.verdict == "undetermined"


def test_the_cluster_version_can_be_set():
    settings = {"category": {"kubernetes-api": {"cluster_version": "1.24"}}}
    claim, _ = api_claim(manifest("batch/v1beta1", "CronJob"), settings=settings)
    assert claim.verdict == "undetermined"


@pytest.mark.parametrize(
    ("sentence", "verdict", "new"),
    [
        ("`batch/v1beta1` was removed in Kubernetes 1.25.", "accurate", None),
        ("`batch/v1beta1` was removed in Kubernetes 1.22.", "wrong", "1.25"),
        ("`batch/v1beta1` 在 1.22 中被移除。", "wrong", "1.25"),
        ("For a CronJob, use `batch/v1beta1`.", "wrong", "batch/v1"),
        ("CronJob went GA in 1.21, and `batch/v1beta1` was removed later.", "undetermined", None),
        ("The chart dropped `batch/v1beta1` in 1.4.", "undetermined", None),
        ("Clusters from 2020 use `batch/v1beta1` for a CronJob.", "undetermined", None),
        ("Do not use `batch/v1beta1`.", "undetermined", None),
        ("`batch/v1beta1` was removed before 1.30.", "undetermined", None),
    ],
)
def test_prose(sentence, verdict, new):
    claim = check_claim(sentence, plugin)
    assert (claim.verdict, claim.edit and claim.edit.new) == (verdict, new)
