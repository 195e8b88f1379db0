- name: load-scalar-corners
  about: Where YAML 1.1's numbers end, and what each PyYAML makes of a point before an underscore.
  sls: |
    #!yaml
    app:
      test.nop:
        - ints:
          - 0x_1F
          - -0b1_1
          - 0_
          - 1:5
          - 190:20:30
          - 1:60
          - 0b
          - 9223372036854775807
        - floats:
          - ._5
          - 1_0.
          - 0:1.5
          - 1.e+2
          - +.5
          - .e+1
        - tagged:
          - !!float 1
          - !!bool yEs
          - !!null anything
          - !!str {=: inner}
          - !<tag:yaml.org,2002:str> 1
          - !
  want:
    2017.7 2018.3 3007 safe:
      error: 'Rendering SLS t failed, render error: string index out of range'
    2019.2 3004 3006 3008:
      error: 'Rendering SLS t failed, render error: string index out of range IndexError: string index out of range'
- name: load-block-scalar-corners
  sls: "#!yaml\napp:\n  test.nop:\n    - kept: |+\n        a\n\n          \n\n    # note\n    - stated: |2-\n          a\n        b\n\n    - empty: |\n    - below:\n        |\n        a\n    - spaced: >\n\n        a\n        b\n\n         c\n        d\n    - plain: it's\n        one # note\n    - last: |\n        no newline"
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        app:
          test:
          - kept: "a\n\n  \n\n"
          - stated: |2-
                a
              b
          - empty: ""
          - below: |
              a
          - spaced: |2

              a b

               c
              d
          - plain: it's one
          - last: no newline
          - nop
          - order: 10000
          __env__: base
          __sls__: t
- name: load-order-of-plain-dicts
  about: In Python 2 each copy that Salt makes of a loaded map can change its order.
  template: |
    {% load_yaml as conf %}
    <<: {zone: 1, port: 2}
    alpha: 1
    beta: {host: 1, user: 2, path: 3, mode: 4, name: 5, size: 6}
    gamma: 1
    delta: 1
    7: 1
    15: 1
    é: 1
    {% endload -%}
    {{ conf|join(' ') }}
    {{ conf.beta|join(' ') }}
  want:
    '2017.7':
      text: |
        zone 7 é 15 beta delta alpha port gamma
        host name path user size mode
    2018.3 2019.2:
      text: |
        zone 7 é 15 beta delta alpha port gamma
        name user host mode path size
    3004 3006 3007 3008 safe:
      text: |
        zone port alpha beta gamma delta 7 15 é
        host user path mode name size
- name: load-adjacent-u-literals
  sls: |
    app:
      test.nop:
        - joined: u'a' 'b'
        - triple: u'''it's'''
        - named: u'\u2014\101'
        - base: &base {u'port': 1}
        - merged:
            <<: *base
            port: 2
  want:
    2017.7 2018.3:
      data:
        app:
          test:
          - joined: ab
          - triple: it's
          - named: —A
          - base:
              port: 1
          - merged:
              port: 2
          - nop
          - order: 10000
          __env__: base
          __sls__: t
    2019.2 3004 3006 3007 3008 safe:
      data:
        app:
          test:
          - joined: u'a' 'b'
          - triple: u'''it's'''
          - named: u'\u2014\101'
          - base:
              u'port': 1
          - merged:
              u'port': 1
              port: 2
          - nop
          - order: 10000
          __env__: base
          __sls__: t
- name: load-u-literal-with-a-stray-quote
  sls: |
    app:
      test.nop:
        - text: u'it's'
  want:
    2017.7 2018.3:
      error: 'Rendering SLS t failed, render error: invalid syntax (<string>, line 1)'
    2019.2 3004 3006 3007 3008 safe:
      data:
        app:
          test:
          - text: u'it's'
          - nop
          - order: 10000
          __env__: base
          __sls__: t
- name: load-overlong-key
  template: |
    {{ (('k' * 1025) ~ ': 1')|load_yaml|length }}
  want:
    '2017.7':
      error: 'SaltRenderError: Jinja error: mapping values are not allowed here in "<unicode string>", line 1, column 1026: ... kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: 1 ^'
    '2018.3':
      error: 'SaltRenderError: Jinja syntax error: Encountered error loading yaml: mapping values are not allowed here --- kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk'
    2019.2 3004 3006 3008:
      error: 'SaltRenderError: Jinja error: ''NoneType'' object has no attribute ''splitlines'' AttributeError: ''NoneType'' object has no attribute ''splitlines'' ; line 1'
    3007 safe:
      error: 'SaltRenderError: Jinja error: ''NoneType'' object has no attribute ''splitlines'''
- name: load-alias-with-a-tag
  sls: |
    app:
      test.nop:
        - a: &a 1
        - b: !!str *a
  want:
    '2017.7':
      error: 'Rendering SLS ''base:t'' failed: while parsing a block mapping in "<string>", line 4, column 7: - b: !!str *a ^ expected <block end>, but found ''<alias>'' in "<string>", line 4, column 16: - b: !!str *a ^'
    '2018.3':
      error: 'Rendering SLS ''base:t'' failed: while parsing a block mapping in "<unicode string>", line 4, column 7: - b: !!str *a ^ expected <block end>, but found ''<alias>'' in "<unicode string>", line 4, column 16: - b: !!str *a ^'
    2019.2 3004 3006 3007 3008 safe:
      error: 'Rendering SLS ''base:t'' failed: while parsing a block mapping in "<unicode string>", line 4, column 7 did not find expected key in "<unicode string>", line 4, column 16'
- name: load-text-after-a-comment-in-a-value
  sls: |
    app:
      test.nop:
        - name: one # note
            two
  want:
    '2017.7':
      error: 'Rendering SLS ''base:t'' failed: while parsing a block mapping in "<string>", line 3, column 7: - name: one # note ^ expected <block end>, but found ''<scalar>'' in "<string>", line 4, column 9: two ^'
    '2018.3':
      error: 'Rendering SLS ''base:t'' failed: while parsing a block mapping in "<unicode string>", line 3, column 7: - name: one # note ^ expected <block end>, but found ''<scalar>'' in "<unicode string>", line 4, column 9: two ^'
    2019.2 3004 3006 3007 3008 safe:
      error: 'Rendering SLS ''base:t'' failed: while parsing a block mapping in "<unicode string>", line 3, column 7 did not find expected key in "<unicode string>", line 4, column 9'
- name: load-empty-explicit-key-in-flow
  template: |
    {{ ('[? , a]'|load_yaml)|length }}
  want:
    2017.7 2018.3:
      text: |
        2
    2019.2 3004 3006 3008:
      error: 'SaltRenderError: Jinja error: ''NoneType'' object has no attribute ''splitlines'' AttributeError: ''NoneType'' object has no attribute ''splitlines'' ; line 1'
    3007 safe:
      error: 'SaltRenderError: Jinja error: ''NoneType'' object has no attribute ''splitlines'''
- name: renderer-yamlex-repeated-list
  about: A list under a repeated key is copied before it is filled, so it comes out empty.
  pillar: |
    #!yamlex
    ports: [80]
    ports: [443]
    !aggregate names: a
    names: !aggregate [a, b]
    site: !aggregate {users: !aggregate x, root: /a}
    site: !aggregate {users: !aggregate y, root: /b}
  run: call pillar.items
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        names:
        - a
        - b
        site:
          root: /b
          users:
          - x
          - y
        ports: []
- name: renderer-old-yaml-loader
  about: With this option 3007 unwraps u'' again, on PyYAML 6's own scanner.
  config:
    use_yamlloader_old: true
  sls: |
    app:
      test.nop:
        - names: [u'web', u'caf\xe9']
        - owner: {user:, group: staff}
  want:
    2017.7 2018.3 3004 3006 3007 3008 safe:
      data:
        app:
          test:
          - names:
            - web
            - café
          - owner:
              group: staff
              user: null
          - nop
          - order: 10000
          __env__: base
          __sls__: t
    '2019.2':
      error: 'Rendering SLS ''base:t'' failed: found unexpected '':'''
