"""A real Neo4j 5.26 on loopback, run from the makers' jars on Maven Central."""

import os
import secrets
import shutil
import subprocess
import zlib
from contextlib import contextmanager
from pathlib import Path

from correlator.runtime import conda
from tests.real_parts import free_port, running, unavailable

_HERE = Path(__file__).parent
_COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
# A short run spends more on compiling than it gains from it.
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g")


@contextmanager
def neo4j_server(folder, java_options=QUICK_START):
    """Run a server, and give the environment variables that name it."""
    if not shutil.which("java"):
        unavailable("Neo4j needs Java 17 or later, and there is no java on PATH")
    built, port, password, log = _built(), free_port(), secrets.token_hex(8), folder / "log"
    path = os.pathsep.join([str(built), str(built / "*")])
    command = ["java", *java_options, "-cp", path, "Server", folder / "home", str(port), password]
    with running(command, log, lambda: b"Ready" in log.read_bytes()):
        yield {"NEO4J_URI": f"bolt://127.0.0.1:{port}", "NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": password}


def _built():
    name = (
        f"tests/neo4j-{zlib.crc32((_HERE / 'pom.xml').read_bytes() + (_HERE / 'Server.java').read_bytes()):x}"
    )
    with conda.filling(name) as folder:
        if folder:
            folder.mkdir()
            pom = shutil.copy(_HERE / "pom.xml", folder)
            _run("mvn", "--quiet", "--batch-mode", "--file", pom, _COPY_JARS, f"-DoutputDirectory={folder}")
            _run("javac", "-proc:none", "-cp", folder / "*", "-d", folder, _HERE / "Server.java")
    return conda.installed(name)


def _run(program, *arguments):
    if not shutil.which(program):
        unavailable(f"setting up Neo4j needs {program}, which is not on PATH")
    done = subprocess.run([program, *arguments], capture_output=True, text=True)
    if done.returncode:
        unavailable(f"{program} could not set up Neo4j: {(done.stdout + done.stderr)[-500:]}")
