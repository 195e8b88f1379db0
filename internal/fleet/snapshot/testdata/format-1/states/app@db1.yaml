# saltrender snapshot: states/app@db1.yaml
sls: app
states:
- id: /etc/plain
  module: file
  function: managed
  arguments:
    name: /etc/plain
