# saltrender snapshot: states/base.yaml
sls: base
states:
- id: tools
  name: git
  module: pkg
  function: installed
  arguments: {}
- id: tools
  name: vim
  module: pkg
  function: installed
  arguments: {}
