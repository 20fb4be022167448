import schemathesis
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

        @settings(max_examples=6, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.ok().as_strategy(generation_mode=GenerationMode.POSITIVE))
        def call(case):
            statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

        call()
    assert {200, 400} <= statuses
