import json

import schemathesis
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from correlator.web.app import create_app

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


def test_no_request_made_from_the_openapi_document_is_a_server_error(guarded):
    headers = {"Authorization": f"Bearer {guarded.create_token('ann', groups=['board'], write=True).secret}"}
    schema = schemathesis.openapi.from_asgi(
        "/openapi.json", create_app(guarded, hosts=["testserver", "localhost"])
    )
    statuses = set()
    for operation in schema.get_all_operations():

        @settings(max_examples=4, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.ok().as_strategy(generation_mode=GenerationMode.POSITIVE))
        def call(case):
            statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

        call()
    assert {200, 400} <= statuses


def test_awkward_values_beside_real_names_are_no_server_error(guarded):
    """Generated requests seldom name an object that exists, and so stop short of most of the code."""
    headers = {"Authorization": f"Bearer {guarded.create_token('ann', write=True).secret}"}
    http = TestClient(create_app(guarded), base_url="http://localhost", headers=headers)
    link = {"source": "drought", "target": "food prices"}
    query = {"query": 'SEARCH objects[name="drought"] -> RELATION[] -> objects[name="unrest"]'}
    requests = [
        *(("find", query | {"weights": {"evidence": weight}}) for weight in (0, -1, 1e308, 1e-320)),
        *(("find?format=svg", query | {"as_of": day}) for day in ("0001", "9999-12-31")),
        *((path, {"budget": 1e-300} | body) for path, body in (("find", query), ("gaps", {}), ("loops", {}))),
        ("undo", {"verdict": 10**30}),
        ("set-power", {"name": "drought", "power": 1.7e308}),
    ]
    for text in ("\x00", "a\ud800", "%s %(x)s '\\", " "):
        requests += [
            ("evidence", link | {"relation_type": text}),
            ("verify", link | {"note": text}),
            ("reject", link | {"claim": text}),
            ("add-alias", {"name": "drought", "alias": text}),
            ("merge", {"keep": "drought", "others": ["drought", text]}),
            ("find?format=csv", query | {"filters": {"categories": [text]}, "weights": {}}),
            ("find?format=html", query | {"weights": {text: 1}}),
            ("status", {"filters": {"metadata_filters": [{"operator": "gt", "field": {text: text}}]}}),
            ("objects", {"text": text}),
        ]
    for path, body in [*requests, ("find", query)]:
        response = http.post(
            f"/api/{path}", content=json.dumps(body), headers={"Content-Type": "application/json"}
        )
        assert response.status_code < 500, (path, body)
    assert response.json()["status"] == "indirect"
