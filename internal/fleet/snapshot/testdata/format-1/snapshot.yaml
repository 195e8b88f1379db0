# saltrender snapshot: snapshot.yaml
format: 1
dialect: '3007'
sls: []
masked: true
groups:
- minions:
  - db1
  parts:
  - failures/db.yaml
  - files/etc_plain@db1.yaml
  - order/states@db1.yaml
  - states/app@db1.yaml
- minions:
  - web1
  - web2
  parts:
  - files/bin_data.yaml
  - files/etc_crlf.yaml
  - files/etc_empty.yaml
  - files/etc_latin.yaml
  - files/etc_plain@web1.yaml
  - files/etc_unended.yaml
  - order/states@web1.yaml
  - pillar/_.yaml
  - pillar/types.yaml
  - states/app@web1.yaml
  - states/base.yaml
