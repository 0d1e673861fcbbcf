import os
import subprocess
import sys


def concept(front="", body="Text.\n", kind="Note"):
    return f"---\ntype: {kind}\n{front}{chr(10) if front else ''}---\n\n{body}"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def read(path):
    return path.read_bytes().decode()


def snapshot(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def git(root, *words, stdin=None):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", "-C", root, *identity, *words], input=stdin, check=True, capture_output=True)


def commit(root):
    git(root, "init")
    git(root, "add", "-A")
    git(root, "commit", "-m", "Change")


def at_terminal(root, *words, answer, meanwhile=None):
    """Run a command on a real pseudo-terminal, and answer its question. Gives the status and the screen."""
    import pty

    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "stilltrue", *words]
    with subprocess.Popen(command, cwd=root, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        screen = b""
        while chunk := _read(ours):
            screen += chunk
            if screen.endswith(b"[y/N] "):
                if meanwhile:
                    meanwhile()
                os.write(ours, answer.encode())
    os.close(ours)
    return process.returncode, screen.decode()


def _read(terminal):
    try:
        return os.read(terminal, 4096)
    except OSError:
        return b""
