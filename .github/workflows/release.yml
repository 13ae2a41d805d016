# Attaches both zips and the wheel to a tag such as v0.2.0. It has not run yet.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Build the wheel, and from it the extension
        run: |
          python -m pip wheel --no-deps --wheel-dir dist .
          python -m pip install dist/*.whl
          klausel extension --zip dist
      - name: Check that the tag is the version, and lint
        run: |
          npm ci
          npx web-ext lint --source-dir "dist/klausel-${GITHUB_REF_NAME#v}-firefox.zip"
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" dist/*.zip dist/*.whl --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
