import json
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
from click.testing import CliRunner

from correlator import User
from correlator.cli import main


def run(*arguments):
    return CliRunner().invoke(main, arguments)


def test_tokens_are_made_listed_and_revoked(store_url):
    made = json.loads(
        run("token", "create", "ann", "--group", "press", "--store", store_url, "--format", "json").stdout
    )
    listed = run("token", "list", "--store", store_url).stdout
    assert (made["id"] in listed, "press" in listed, made["secret"] in listed) == (True, True, False)
    assert run("token", "revoke", made["id"], "--store", store_url).exit_code == 0
    assert "There are no tokens" in run("token", "list", "--store", store_url).stdout
    again = run("token", "revoke", made["id"], "--store", store_url)
    assert (again.exit_code, "token list" in again.stderr) == (1, True)


def test_serve_says_why_it_will_not_start(shared_url):
    exposed = run("serve", "--allow-host", "kb.example", "--store", shared_url)
    assert (exposed.exit_code, "needs tokens" in exposed.stderr) == (1, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = run("serve", "--port", str(taken.getsockname()[1]), "--store", shared_url)
    assert (busy.exit_code, "another --host or --port" in busy.stderr) == (1, True)


def test_serve_answers_through_its_workers_outlives_one_and_stops_cleanly(guarded):
    user, query = User("ann"), 'SEARCH objects[name="drought"] -> RELATION[] -> objects[]'
    expected = guarded.find_correlations(query, user=user).to_dict()
    headers = {"Authorization": f"Bearer {guarded.create_token('ann').secret}"}
    command = [Path(sys.executable).with_name("correlator"), "--store", guarded.url, "serve"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--port", "0", "--workers", "1"], **pipes) as server:
        try:
            url = server.stdout.readline().split()[4]
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=300) as http:
                assert http.post("/api/find", json={"query": query}).json() == expected
                assert http.post("/api/find", json={"query": "SEARCH objects["}).status_code == 400
                children = psutil.Process(server.pid).children()
                next(child for child in children if "spawn_main" in str(child.cmdline())).kill()
                assert http.post("/api/find", json={"query": query}).json() == expected
        finally:
            server.terminate()
        assert (server.stderr.read(), server.wait()) == ("", 0)
