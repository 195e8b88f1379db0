# saltrender snapshot: pillar/types.yaml
types:
- null
- true
- 420
- 1180591620717411303424
- 1.0
- 1.0e+30
- -.inf
- '0644'
- 'yes'
- '2020-01-02'
- u'x'
- ''
- !!binary |
  Ynl0ZXM=
- 2020-01-02
- 2020-01-02 03:04:05.000006
- !!set
  1: null
  a: null
