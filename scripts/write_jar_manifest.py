"""Write graphrec/runtime/jars.txt for a Neo4j version. For maintainers; needs Maven.

python scripts/write_jar_manifest.py 5.26.30
python scripts/write_jar_manifest.py 2026.08.1 --output tests/workers/jars-2026.txt
"""

import argparse
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from graphrec.runtime.downloads import sha256
from graphrec.runtime.jars import MANIFEST, Jar

HEADER = "# Written by scripts/write_jar_manifest.py: SHA-256, group, artifact, version and any classifier."
USAGE_REPORTER = "neo4j-udc"
POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>graphrec</groupId><artifactId>server</artifactId><version>0</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version></dependency>
  </dependencies>
</project>
"""
LIST_DEPENDENCIES = [
    "mvn",
    "--batch-mode",
    "--quiet",
    "--strict-checksums",
    "dependency:list",
    "-DincludeScope=runtime",
    "-DoutputAbsoluteArtifactFilename=true",
    "-DoutputFile=listing",
]


def resolve(version: str) -> list[Jar]:
    with TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(version=version))
        subprocess.run(LIST_DEPENDENCIES, cwd=folder, check=True)
        return [parse(line) for line in Path(folder, "listing").read_text().splitlines() if ":jar:" in line]


def parse(line: str) -> Jar:
    """Maven lists group:artifact:jar[:classifier]:version:scope:path, and may add a module's name."""
    group, artifact, _, *classifier, version, _, path = line.strip().split(" -- ")[0].split(":")
    return Jar(sha256(Path(path)), group, artifact, version, *classifier)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    parser.add_argument("--output", type=Path, default=MANIFEST)
    asked = parser.parse_args()
    jars = [jar for jar in resolve(asked.version) if jar.artifact != USAGE_REPORTER]
    lines = [" ".join(jar).strip() for jar in sorted(jars, key=lambda jar: jar.file_name)]
    asked.output.write_text("\n".join([HEADER, *lines, ""]))
    print(f"{len(jars)} jars listed in {asked.output}")


if __name__ == "__main__":
    main()
