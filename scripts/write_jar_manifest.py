"""Write graphrec/runtime/jars.txt for a Neo4j version. For maintainers; needs Maven.

python scripts/write_jar_manifest.py 2026.10.2
"""

import argparse
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from graphrec.runtime.downloads import sha256
from graphrec.runtime.jars import MANIFEST, Jar

HEADER = "# Written by scripts/write_jar_manifest.py: SHA-256, group, artifact, version and any classifier."
# Left out are the usage reporter, and the Parquet readers, which only the offline bulk importer uses.
POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>graphrec</groupId><artifactId>server</artifactId><version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
      <exclusions>
        <exclusion><groupId>org.neo4j</groupId><artifactId>neo4j-udc</artifactId></exclusion>
        <exclusion><groupId>org.apache.parquet</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>blue.strategic.parquet</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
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
    jars = resolve(parser.parse_args().version)
    lines = [" ".join(jar).strip() for jar in sorted(jars, key=lambda jar: jar.file_name)]
    MANIFEST.write_text("\n".join([HEADER, *lines, ""]))
    print(f"{len(jars)} jars listed in {MANIFEST}")


if __name__ == "__main__":
    main()
