"""Run first by the tests' server, whose static files browsers may then keep.

Asking again about each of a page's sixty modules is half the cost of opening it.
"""

import sys

if "serve" in sys.orig_argv:
    from starlette.staticfiles import StaticFiles

    usual = StaticFiles.file_response

    def lasting(*arguments, **options):
        answer = usual(*arguments, **options)
        answer.headers["Cache-Control"] = "max-age=3600"
        return answer

    StaticFiles.file_response = lasting
