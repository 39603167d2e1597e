# Turns an issue with the label "prototype" into a draft pull request.
# The issue's text reaches the program through the event file alone: keep it out of every run line.
name: Prototype

on:
  issues:
    types: [opened, labeled]

permissions: {}

jobs:
  prototype:
    if: >-
      contains(github.event.issue.labels.*.name, 'prototype') &&
      (github.event.action == 'opened' || github.event.label.name == 'prototype')
    runs-on: ubuntu-latest
    timeout-minutes: 45
    concurrency:
      group: prototype-${{ github.event.issue.number }}
      cancel-in-progress: false
    permissions:
      contents: write # push the branch
      pull-requests: write # open the draft
      issues: write # comment
      deployments: read # find the preview
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.16"
          cache: false
      - name: Install HandOffLint
        run: go install github.com/handofflint/handofflint/cmd/handofflint@__VERSION__
      - name: Build the prototype
        # exec lets a cancelled run hear of it, and say so on the issue.
        run: exec handofflint prototype run --event "$GITHUB_EVENT_PATH"
        env:
          GITHUB_TOKEN: ${{ github.token }}
          HANDOFFLINT_PROTOTYPE_API_KEY: ${{ secrets.HANDOFFLINT_PROTOTYPE_API_KEY }}
          HANDOFFLINT_MODEL: __MODEL__
          FIGMA_ACCESS_TOKEN: ${{ secrets.FIGMA_ACCESS_TOKEN }}
