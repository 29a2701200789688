# A tag such as v1.2.0 makes a draft release, with the wheel, the image and a zip of the static site.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: make release
        env:
          SOURCE_URL: ${{ github.server_url }}/${{ github.repository }}
      - name: The tag names the package's version
        run: test -f "dist/paperrace-${GITHUB_REF_NAME#v}-py3-none-any.whl"
      - name: Build the image, and see it become healthy
        run: |
          docker build --tag "paperrace:${GITHUB_REF_NAME#v}" .
          docker run --detach --name trial --health-interval 2s "paperrace:${GITHUB_REF_NAME#v}"
          timeout 60 sh -c 'until docker inspect -f "{{.State.Health.Status}}" trial | grep -x healthy; do sleep 1; done'
          docker save --output dist/paperrace-image.tar "paperrace:${GITHUB_REF_NAME#v}"
          gzip dist/paperrace-image.tar
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
