"""Prints what Python's zipfile sees in each ZIP of a generated folder."""

import json
import sys
import zipfile

seen = {}
for case in json.load(open(f"{sys.argv[1]}/manifest.json", encoding="utf-8"))["cases"]:
    try:
        with zipfile.ZipFile(f"{sys.argv[1]}/{case['file']}") as archive:
            entries = archive.infolist()
            seen[case["id"]] = {
                "names": [entry.orig_filename for entry in entries],
                "bytes": sum(entry.file_size for entry in entries),
                "isSound": case["expect"]["imported"] is True and archive.testzip() is None,
            }
    except Exception as error:
        seen[case["id"]] = {"error": repr(error)}
print(json.dumps(seen))
