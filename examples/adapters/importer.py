"""A small importer on the standard library. It meets every MUST, and stops at the first error."""

import json
import re
import zipfile
from urllib.parse import urlsplit

MOST_FILES = 500
MOST_BYTES = 50_000_000
TRANSPORTS = ("streamable-http", "streamable_http", "http")


class Refusal(Exception):
    """Its argument is the error code."""


def require(condition, code):
    if not condition:
        raise Refusal(code)


def read_files(path):
    with zipfile.ZipFile(path) as archive:
        entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
        require(not any(re.search(r"\.\.|^/|^[A-Za-z]:", name) for name in entries), "zip.unsafe-path")
        entries = {name: e for name, e in entries.items() if not re.search(r"/$|^__MACOSX/", name)}
        require(len(entries) <= MOST_FILES, "zip.too-many-entries")
        require(sum(entry.file_size for entry in entries.values()) <= MOST_BYTES, "zip.too-large")
        # Given a size, zipfile inflates no further; without one it would inflate a bomb whole.
        files = {name: archive.open(entry).read(entry.file_size + 1) for name, entry in entries.items()}
    root = next(iter(files), "").split("/")[0] + "/"
    if root + "plugin.json" in files and all(name.startswith(root) for name in files):
        return {name[len(root) :]: data for name, data in files.items()}
    return files


def read_object(files, stem):
    require(f"{stem}.json" in files, f"{stem}.missing")
    try:
        value = json.loads(files[f"{stem}.json"])
    except (ValueError, RecursionError):
        value = None
    require(isinstance(value, dict), f"{stem}.json-invalid")
    return value


def read_manifest(files):
    manifest = read_object(files, "plugin")
    name = manifest.get("name")
    require(isinstance(name, str) and name, "plugin.name-missing")
    require(len(name) <= 30, "plugin.name-too-long")
    return manifest


def is_https(url):
    return isinstance(url, str) and re.fullmatch(r"https://[^\s\[\]]+", url) and urlsplit(url).hostname


def read_server(files):
    servers = read_object(files, "mcp").get("mcpServers")
    require(isinstance(servers, dict), "mcp.json-invalid")
    require(len(servers) == 1, "mcp.server-count")
    [(name, server)] = servers.items()
    require(isinstance(server, dict) and isinstance(server.get("headers", {}), dict), "mcp.json-invalid")
    require(server.get("type", TRANSPORTS[0]) in TRANSPORTS, "mcp.transport")
    require(is_https(server.get("url")), "mcp.url")
    for header in server.get("headers", {}):
        require(not re.search("secret|password|token|api-key|authorization", header, re.I), "mcp.embedded-credential")
    return {"name": name, "type": TRANSPORTS[0], "url": server["url"]}


def read_skill(name, data):
    """Reads a description on one line only. A real host uses a YAML library."""
    text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    frontmatter = re.match(r"---\n(.*?)^---$", text, re.S | re.M)
    line = frontmatter and re.search(r"""^description: +(["']?)(.+)\1$""", frontmatter[1], re.M)
    return {"name": name, "description": line[2]} if line else {"name": name}


def warnings_of(manifest, skills, files):
    icon = str(manifest.get("icon", ""))
    causes = {
        "plugin.version-missing": not manifest.get("version"),
        "plugin.description-missing": not manifest.get("description"),
        "plugin.icon-missing": icon not in files and not re.match("https?:|data:", icon),
        "skill.frontmatter": any("description" not in skill for skill in skills),
    }
    return [{"severity": "warning", "code": code} for code, has_cause in causes.items() if has_cause]


def import_zip(path):
    """Gives the adapter's reply, and the package's files."""
    try:
        try:
            files = read_files(path)
        except Refusal:
            raise
        except Exception as error:  # zipfile has half a dozen kinds for a broken archive.
            raise Refusal("zip.invalid") from error
        manifest, server = read_manifest(files), read_server(files)
    except Refusal as refusal:
        return {"imported": False, "findings": [{"severity": "error", "code": str(refusal)}]}, None
    matches = filter(None, (re.fullmatch(r"skills/([^/]+)/SKILL\.md", name) for name in files))
    skills = [read_skill(match[1], files[match[0]]) for match in matches]
    package = {"manifest": manifest, "server": server, "skills": skills, "files": list(files)}
    return {"imported": True, "findings": warnings_of(manifest, skills, files), "package": package}, files


def export_zip(files, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
