# saltrender snapshot: pillar/_.yaml
80:
  '<<': '='
