# saltrender snapshot: states/app@web1.yaml
sls: app
states:
- id: /etc/plain
  module: file
  function: managed
  arguments:
    name: /etc/plain
- id: /etc/unended
  module: file
  function: managed
  arguments:
    name: /etc/unended
- id: /etc/crlf
  module: file
  function: managed
  arguments:
    name: /etc/crlf
- id: /etc/latin
  module: file
  function: managed
  arguments:
    name: /etc/latin
- id: /bin/data
  module: file
  function: managed
  arguments:
    name: /bin/data
- id: /etc/empty
  module: file
  function: managed
  arguments:
    name: /etc/empty
