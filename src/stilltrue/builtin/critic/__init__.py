"""The keyless critic: it finds claims and makes each stand on its own. It judges none."""

from stilltrue.builtin.critic.critic import KeylessCritic
from stilltrue.builtin.critic.statements import statement_of, wording_of

__all__ = ["KeylessCritic", "statement_of", "wording_of"]
