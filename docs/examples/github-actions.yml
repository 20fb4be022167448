# Save as .github/workflows/report.yml, in a repository that holds watchlist.toml
# and a requirements.txt that names your copy of Correlator.
name: Morning report

on:
  schedule:
    - cron: "30 6 * * 1-5"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  report:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -r requirements.txt
      - name: Report
        env:
          # A postgresql:// URL. A runner keeps nothing, and the last run lives in the store.
          CORRELATOR_STORE: ${{ secrets.CORRELATOR_STORE }}
          REPORT_WEBHOOK: ${{ secrets.REPORT_WEBHOOK }}
        run: |
          : "${CORRELATOR_STORE:?Set the secret CORRELATOR_STORE}"
          correlator report watchlist.toml --format markdown >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 3 ]
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: out/report.html
