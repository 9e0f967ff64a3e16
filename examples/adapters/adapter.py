"""allternit-conformance run --importer "python3 adapter.py" """

import json
import sys

# Replace these two with your host's importer and exporter.
from importer import export_zip, import_zip


def answer(request):
    if request["op"] == "hello":
        return {"protocol": 1, "name": "python-example", "version": "1.0.0", "features": ["package", "export"]}
    reply, files = import_zip(request["path"])
    if request["op"] == "import":
        return reply
    if not reply["imported"]:
        return {"error": "The package does not import."}
    export_zip(files, request["to"])
    return {}


# Only answers go to stdout, and each is flushed. Log to sys.stderr.
for line in sys.stdin.buffer:
    request = json.loads(line)
    print(json.dumps({"id": request.get("id"), **answer(request)}), flush=True)
