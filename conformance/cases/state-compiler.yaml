- name: arguments-with-several-keys
  about: Only the first key of an argument is checked, and every key reaches the chunk.
  sls: |
    a:
      test.nop:
        - {user: x, names: [p, q], order: 3}
        - {onfail: [b], group: y}
        - {state: ignored, fun: ignored}
        - 7
        - [list]
    b: {test.nop: [{order: 2.5}], _hidden: [fn]}
    c: {test.nop: [{order: true}]}
    d: {test.nop: [{order: soon}]}
    e: {test.nop: [{order: -2}, {names: [x, 5, {y: [{order: first}, {z: 1}]}, x]}]}
    f: {require: [{test: a}], test: [nop]}
    __g: {test.nop: []}
  run: call state.show_low_sls t
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 safe:
      data:
      - __sls__: t
        name: y
        state: test
        __id__: e
        fun: nop
        __env__: base
        z: 1
        order: 0.0003
      - name: c
        state: test
        __id__: c
        fun: nop
        __env__: base
        __sls__: t
        order: true
      - name: b
        state: test
        __id__: b
        fun: nop
        __env__: base
        __sls__: t
        order: 2.5
      - group: y
        name: p
        onfail:
        - b
        state: test
        user: x
        fun: nop
        __env__: base
        __sls__: t
        order: 10000.0001
        __id__: a
      - group: y
        name: q
        onfail:
        - b
        state: test
        user: x
        fun: nop
        __env__: base
        __sls__: t
        order: 10000.0002
        __id__: a
      - name: f
        state: test
        __id__: f
        fun: nop
        __env__: base
        __sls__: t
        order: 10002
      - name: b
        state: _hidden
        __id__: b
        fun: fn
        __env__: base
        __sls__: t
        order: 10100
      - name: d
        state: test
        __id__: d
        fun: nop
        __env__: base
        __sls__: t
        order: 10100
      - name: x
        state: test
        __id__: e
        fun: nop
        __env__: base
        __sls__: t
        order: 1010098.0001
      - name: 5
        state: test
        __id__: e
        fun: nop
        __env__: base
        __sls__: t
        order: 1010098.0002
    '3008':
      error: Multiple dictionaries defined in argument of state 'a' in SLS 't'; No function declared in state 'f' in SLS 't'
- name: requisite-shares-its-item
  sls: |
    a: {test.nop: [{require: [b], user: x}]}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      error: Multiple dictionaries defined in argument of state 'a' in SLS 't'
- name: argument-is-an-empty-map
  sls: |
    a: {test.nop: [{}]}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      error: 'StopIteration:'
- name: name-with-colon-and-nothing
  sls: |
    a: {test.nop: [{names: [{x: null}]}]}
  run: call state.show_low_sls t
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      error: 'TypeError: ''NoneType'' object is not iterable'
- name: name-beyond-ascii
  about: 2017.7 cannot sort such a chunk.
  sls: |
    Zürich: test.nop
  run: call state.show_low_sls t
  want:
    '2017.7':
      error: 'UnicodeEncodeError: ''ascii'' codec can''t encode character u''\xfc'' in position 1: ordinal not in range(128)'
    2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
      - name: Zürich
        state: test
        __id__: Zürich
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
- name: arguments-shared-by-alias
  about: Salt appends the function to the one list twice.
  sls: |
    a: {test.nop: &same [{user: x}]}
    b: {test.nop: *same}
  want:
    2017.7 2018.3 2019.2 3004:
      error: Too many functions declared in state 'test' in SLS 't'; Too many functions declared in state 'test' in SLS 't'
    3006 3007 3008 safe:
      error: 'Too many functions declared in state ''a'' in SLS ''t''. Please choose one of the following: nop, nop; Too many functions declared in state ''b'' in SLS ''t''. Please choose one of the following: nop, nop'
- name: states-shared-by-alias
  about: An aliased body is numbered once, and an aliased requisite list grows for both states.
  sls: |
    a: &body {test.nop: [{user: x}]}
    b: *body
    c: {test.nop: [{require: &list [{test: a}]}]}
    d: {test.nop: [{require: *list}]}
    e: {test.nop: [{require_in: [{test: c}]}]}
  files:
    salt/top.sls: 'base: {''*'': [t]}'
  run: call state.show_lowstate
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 safe:
      data:
      - name: a
        state: test
        user: x
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
        __id__: a
      - name: b
        state: test
        user: x
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
        __id__: b
      - name: c
        require:
        - test: a
        - test: e
        state: test
        __id__: c
        fun: nop
        __env__: base
        __sls__: t
        order: 10001
      - name: d
        require:
        - test: a
        - test: e
        state: test
        __id__: d
        fun: nop
        __env__: base
        __sls__: t
        order: 10002
      - name: e
        require_in:
        - test: c
        state: test
        __id__: e
        fun: nop
        __env__: base
        __sls__: t
        order: 10003
    '3008':
      data:
      - state: test
        name: a
        __sls__: t
        __env__: base
        __id__: a
        user: x
        order: 10000
        fun: nop
      - state: test
        name: b
        __sls__: t
        __env__: base
        __id__: b
        user: x
        order: 10000
        fun: nop
      - state: test
        name: e
        __sls__: t
        __env__: base
        __id__: e
        require_in:
        - test: c
        order: 10003
        fun: nop
      - state: test
        name: c
        __sls__: t
        __env__: base
        __id__: c
        require:
        - test: a
        - test: e
        order: 10001
        fun: nop
      - state: test
        name: d
        __sls__: t
        __env__: base
        __id__: d
        require:
        - test: a
        - test: e
        order: 10002
        fun: nop
- name: auto-order-off
  sls: |
    z: test.nop
    m: {test.nop: [{order: 4}]}
    a: {test.nop: [{names: [y, b]}]}
    l: {test.nop: [{order: last}]}
  config:
    state_auto_order: false
  run: call state.show_low_sls t
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 safe:
      data:
      - name: m
        state: test
        __id__: m
        fun: nop
        __env__: base
        __sls__: t
        order: 4
      - name: b
        state: test
        __id__: a
        fun: nop
        __env__: base
        __sls__: t
        order: 104
        name_order: 2
      - name: y
        state: test
        __id__: a
        fun: nop
        __env__: base
        __sls__: t
        order: 104
        name_order: 1
      - name: z
        state: test
        __id__: z
        fun: nop
        __env__: base
        __sls__: t
        order: 104
      - name: l
        state: test
        __id__: l
        fun: nop
        __env__: base
        __sls__: t
        order: 1000104
    '3008':
      data:
      - state: test
        name: m
        __sls__: t
        __env__: base
        __id__: m
        order: 4
        fun: nop
      - state: test
        name: z
        __sls__: t
        __env__: base
        __id__: z
        fun: nop
        order: 104
      - state: test
        name: y
        __sls__: t
        __env__: base
        __id__: a
        fun: nop
        order: 104.0001
      - state: test
        name: b
        __sls__: t
        __env__: base
        __id__: a
        fun: nop
        order: 104.0002
      - state: test
        name: l
        __sls__: t
        __env__: base
        __id__: l
        order: 1000104
        fun: nop
- name: glob-order-of-file-and-folder
  about: 2017.7 expands a glob in the order of paths.
  files:
    salt/s/a/init.sls: 'a: test.nop'
    salt/s/a/b.sls: 'ab: test.nop'
    salt/s/a-c.sls: 'ac: test.nop'
    salt/s/a/z.sls: 'include: [''.[b]'', ''..a-?'']'
  run: call state.show_sls s.*
  want:
    '2017.7':
      data:
        a:
          test:
          - nop
          - order: 10002
          __env__: base
          __sls__: s.a
        ac:
          test:
          - nop
          - order: 10000
          __env__: base
          __sls__: s.a-c
        ab:
          test:
          - nop
          - order: 10001
          __env__: base
          __sls__: s.a.b
    2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        a:
          test:
          - nop
          - order: 10000
          __env__: base
          __sls__: s.a
        ac:
          test:
          - nop
          - order: 10001
          __env__: base
          __sls__: s.a-c
        ab:
          test:
          - nop
          - order: 10002
          __env__: base
          __sls__: s.a.b
- name: include-above-the-top
  sls: |
    include: [..other]
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      error: Attempted relative include of '..other' within SLS 'base:t' goes beyond top level package
- name: include-from-unknown-saltenv
  sls: |
    include: [{qa: other}]
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      error: Nonexistent saltenv 'qa' found in include of 'other' within SLS 'base:t'
- name: sls-names-with-spaces
  about: 3007 trims each name.
  sls: 'a: test.nop'
  files:
    salt/u.sls: 'b: test.nop'
  run: call state.show_sls 't, u'
  want:
    2017.7 2018.3:
      error: No matching sls found for ' u' in env 'base'
    2019.2 3004 3006 3007 3008 safe:
      data:
        a:
          test:
          - nop
          - order: 10000
          __env__: base
          __sls__: t
        b:
          test:
          - nop
          - order: 10001
          __env__: base
          __sls__: u
- name: show-sls-arguments
  files:
    dev/t.sls: |
      a:
        test.nop:
          - seen: {{ [saltenv, opts.get('saltenv', opts.get('environment')), opts.test, opts.state_top, pillar.app, salt['pillar.get']('app:b')] | json }}
  pillar: 'app: {a: 1, b: 2}'
  config:
    file_roots:
      base:
      - salt
      dev:
      - dev
  run: 'call state.show_sls t saltenv=dev test=True ''pillar={app: {b: 3}}'''
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        a:
          test:
          - seen:
            - dev
            - dev
            - true
            - salt://top.sls
            - a: 1
              b: 3
            - 3
          - nop
          - order: 10000
          __env__: dev
          __sls__: t
- name: show-low-sls-pillar-argument
  about: 2017.7 ignores it.
  sls: '{{ pillar.get(''id'', ''plain'') }}: test.nop'
  run: 'call state.show_low_sls t ''pillar={id: given}'''
  want:
    '2017.7':
      data:
      - name: plain
        state: test
        __id__: plain
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
    2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
      - name: given
        state: test
        __id__: given
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
- name: show-sls-pillarenv-argument
  sls: '{{ pillar.id }}: test.nop'
  pillar: 'id: from-base'
  files:
    qa/top.sls: 'qa: {''*'': [data]}'
    qa/data.sls: 'id: from-qa'
  config:
    pillar_roots:
      base:
      - pillar
      qa:
      - qa
    pillarenv: base
  run: call state.show_sls t pillarenv=qa
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        from-qa:
          test:
          - nop
          - order: 10000
          __env__: base
          __sls__: t
- name: sls-exists-compiles-the-file
  template: '{{ salt[''state.sls_exists''](''good'') }} {{ salt[''state.sls_exists''](''bad'') }} {{ salt[''state.sls_exists''](''absent'') }}'
  files:
    salt/good.sls: 'a: test.nop'
    salt/bad.sls: 'a: {test: []}'
  only: 3004 3006 3007 3008 safe
  want:
    3004 3006 3007 3008 safe:
      text: True False False
- name: show-sls-in-a-template-lists-errors
  template: '{{ salt[''state.show_sls''](''good'').keys() | list | join }} {{ salt[''state.show_sls''](''absent'') is mapping }}'
  files:
    salt/good.sls: 'a: test.nop'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: a False
- name: extend-functions-names-and-modules
  sls: |
    a: {pkg.installed: [{names: [x, y]}, {require_any: [b]}, {listen: [{test: b}]}]}
    b: test.nop
    c: {test.nop: [{user: ann}]}
    extend:
      a: {pkg.latest: [{name: z}, {require_any: [c]}, {listen: [{test: c}]}]}
      b: {cmd.run: [{cwd: /}]}
      ann: {test: [{group: staff}]}
  files:
    salt/top.sls: 'base: {''*'': [t]}'
  run: call state.show_lowstate
  want:
    '2017.7':
      data:
      - name: z
        require_any:
        - c
        state: pkg
        __id__: a
        fun: latest
        __env__: base
        __sls__: t
        order: 10000
        listen:
        - test: b
        - test: c
      - name: b
        state: test
        __id__: b
        fun: nop
        __env__: base
        __sls__: t
        order: 10001
      - group: staff
        name: c
        state: test
        user: ann
        fun: nop
        __env__: base
        __sls__: t
        order: 10002
        __id__: c
      - name: b
        cwd: /
        state: cmd
        __id__: b
        fun: run
        __env__: base
        __sls__: t
        order: 10100
    2018.3 2019.2 3006 3007 safe:
      data:
      - name: z
        require_any:
        - b
        - c
        state: pkg
        __id__: a
        fun: latest
        __env__: base
        __sls__: t
        order: 10000
        listen:
        - test: b
        - test: c
      - name: b
        state: test
        __id__: b
        fun: nop
        __env__: base
        __sls__: t
        order: 10001
      - group: staff
        name: c
        state: test
        user: ann
        fun: nop
        __env__: base
        __sls__: t
        order: 10002
        __id__: c
      - name: b
        cwd: /
        state: cmd
        __id__: b
        fun: run
        __env__: base
        __sls__: t
        order: 10100
    '3004':
      error: Cannot extend ID 'b' in 'base:t'. It is not part of the high state. This is likely due to a missing include statement or an incorrectly typed ID. Ensure that a state with an ID of 'b' is available in environment 'base' and to SLS 't'
    '3008':
      data:
      - state: test
        name: b
        __sls__: t
        __env__: base
        __id__: b
        order: 10001
        fun: nop
      - state: test
        name: c
        __sls__: t
        __env__: base
        __id__: c
        user: ann
        order: 10002
        group: staff
        fun: nop
      - state: cmd
        name: b
        __sls__: t
        __env__: base
        __id__: b
        cwd: /
        fun: run
        order: 10100
      - state: pkg
        name: z
        __sls__: t
        __env__: base
        __id__: a
        require_any:
        - b
        - c
        listen:
        - test: b
        - test: c
        order: 10000
        fun: latest
- name: extend-from-excluded-sls
  about: 3007 drops the extension too.
  sls: |
    include: [other]
    exclude: [other, {id: gone}, {sls: x, id: a}]
    a: test.nop
    gone: test.nop
  files:
    salt/top.sls: 'base: {''*'': [t]}'
    salt/other.sls: '{extend: {a: {test: [{user: x}]}}, b: {test.nop: [{require_in: [{test: a}]}]}}'
  run: call state.show_lowstate
  want:
    2017.7 2018.3 2019.2 3004:
      data:
      - name: a
        require:
        - test: b
        state: test
        __id__: a
        fun: nop
        __env__: base
        __sls__: t
        order: 10001
        user: x
    3006 3007 3008 safe:
      data:
      - state: test
        name: a
        __sls__: t
        __env__: base
        __id__: a
        order: 10001
        fun: nop
- name: requisite-in-forms
  about: A map instead of a list, prereq_in, an absent bare name, and use with several lenders.
  sls: |
    a: {test.nop: [{require_in: {test: b, cmd: run-it}}, {onfail_in: [nowhere, {test: b}]}]}
    b: {test.nop: [{prereq_in: [{cmd: c}]}, {use: [{test: d}, {test: e}]}]}
    c: {cmd.run: [{name: run-it}]}
    d: {test.nop: [{user: d}, {require: [a]}, {listen: [{test: a}]}]}
    e: {test.nop: [{user: e}, {group: e}]}
    last: pkg.installed
  files:
    salt/top.sls: 'base: {''*'': [t]}'
  run: call state.show_lowstate
  want:
    2017.7 3006 3007 safe:
      data:
      - name: a
        require_in:
          test: b
          cmd: run-it
        state: test
        __id__: a
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
        onfail_in:
        - nowhere
        - test: b
      - listen:
        - test: a
        - test: a
        use:
        - test: d
        - test: e
        prereq_in:
        - cmd: c
        name: b
        require:
        - test: a
        onfail:
        - test: a
        state: test
        user: e
        prerequired:
        - cmd: c
        fun: nop
        group: e
        __env__: base
        __sls__: t
        order: 10001
        __id__: b
      - name: run-it
        require:
        - test: a
        prereq:
        - test: b
        state: cmd
        __id__: c
        fun: run
        __env__: base
        __sls__: t
        order: 10002
      - listen:
        - test: a
        - test: a
        name: d
        require:
        - a
        state: test
        user: d
        fun: nop
        __env__: base
        __sls__: t
        order: 10003
        __id__: d
      - group: e
        name: e
        state: test
        user: e
        fun: nop
        __env__: base
        __sls__: t
        order: 10004
        __id__: e
      - name: last
        state: pkg
        __id__: last
        fun: installed
        __env__: base
        __sls__: t
        order: 10005
    2018.3 2019.2 3004:
      data:
      - name: a
        require_in:
          test: b
          cmd: run-it
        state: test
        __id__: a
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
        onfail_in:
        - nowhere
        - test: b
      - listen:
        - test: a
        - test: a
        use:
        - test: d
        - test: e
        prereq_in:
        - cmd: c
        name: b
        require:
        - test: a
        onfail:
        - pkg: a
        state: test
        user: e
        prerequired:
        - cmd: c
        fun: nop
        group: e
        __env__: base
        __sls__: t
        order: 10001
        __id__: b
      - name: run-it
        require:
        - test: a
        prereq:
        - test: b
        state: cmd
        __id__: c
        fun: run
        __env__: base
        __sls__: t
        order: 10002
      - listen:
        - test: a
        - test: a
        name: d
        require:
        - a
        state: test
        user: d
        fun: nop
        __env__: base
        __sls__: t
        order: 10003
        __id__: d
      - group: e
        name: e
        state: test
        user: e
        fun: nop
        __env__: base
        __sls__: t
        order: 10004
        __id__: e
      - name: last
        state: pkg
        __id__: last
        fun: installed
        __env__: base
        __sls__: t
        order: 10005
    '3008':
      data:
      - state: test
        name: a
        __sls__: t
        __env__: base
        __id__: a
        require_in:
          test: b
          cmd: run-it
        onfail_in:
        - nowhere
        - test: b
        order: 10000
        fun: nop
      - state: test
        name: b
        __sls__: t
        __env__: base
        __id__: b
        prereq_in:
        - cmd: c
        use:
        - test: d
        - test: e
        order: 10001
        require:
        - test: a
        onfail:
        - test: a
        user: e
        listen:
        - test: a
        - test: a
        group: e
        fun: nop
        __prereq__: true
      - state: cmd
        name: run-it
        __sls__: t
        __env__: base
        __id__: c
        order: 10002
        require:
        - test: a
        prereq:
        - test: b
        fun: run
        __prerequiring__: true
      - state: test
        name: b
        __sls__: t
        __env__: base
        __id__: b
        prereq_in:
        - cmd: c
        use:
        - test: d
        - test: e
        order: 10001
        require:
        - test: a
        onfail:
        - test: a
        user: e
        listen:
        - test: a
        - test: a
        group: e
        fun: nop
        __prereq__: true
      - state: test
        name: d
        __sls__: t
        __env__: base
        __id__: d
        user: d
        require:
        - a
        listen:
        - test: a
        - test: a
        order: 10003
        fun: nop
      - state: test
        name: e
        __sls__: t
        __env__: base
        __id__: e
        user: e
        group: e
        order: 10004
        fun: nop
      - state: pkg
        name: last
        __sls__: t
        __env__: base
        __id__: last
        order: 10005
        fun: installed
- name: requisite-in-bare-name
  about: 2018.3 gives the requisite the module of the last state.
  sls: |
    a: {test.nop: [{require_in: [run-it]}]}
    c: {cmd.run: [{name: run-it}]}
    last: pkg.installed
  files:
    salt/top.sls: 'base: {''*'': [t]}'
  run: call state.show_lowstate
  want:
    '2017.7':
      data:
      - name: a
        require_in:
        - run-it
        state: test
        __id__: a
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
      - name: run-it
        state: cmd
        __id__: c
        fun: run
        __env__: base
        __sls__: t
        order: 10001
      - name: last
        state: pkg
        __id__: last
        fun: installed
        __env__: base
        __sls__: t
        order: 10002
    2018.3 2019.2 3004:
      data:
      - name: a
        require_in:
        - run-it
        state: test
        __id__: a
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
      - name: run-it
        require:
        - pkg: a
        state: cmd
        __id__: c
        fun: run
        __env__: base
        __sls__: t
        order: 10001
      - name: last
        state: pkg
        __id__: last
        fun: installed
        __env__: base
        __sls__: t
        order: 10002
    3006 3007 3008 safe:
      data:
      - state: test
        name: a
        __sls__: t
        __env__: base
        __id__: a
        require_in:
        - run-it
        order: 10000
        fun: nop
      - state: cmd
        name: run-it
        __sls__: t
        __env__: base
        __id__: c
        order: 10001
        require:
        - test: a
        fun: run
      - state: pkg
        name: last
        __sls__: t
        __env__: base
        __id__: last
        order: 10002
        fun: installed
- name: requisite-in-wrong-module
  about: Only 3007 objects.
  sls: |
    a: {test.nop: [{require_in: [{pkg: b}]}]}
    b: test.nop
  files:
    salt/top.sls: 'base: {''*'': [t]}'
  run: call state.show_lowstate
  want:
    2017.7 2018.3 2019.2:
      data:
      - name: a
        require_in:
        - pkg: b
        state: test
        __id__: a
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
      - name: b
        state: test
        __id__: b
        fun: nop
        __env__: base
        __sls__: t
        order: 10001
    3004 3006 3007 3008 safe:
      error: Cannot extend ID 'b' in 'base:t'. It is not part of the high state. This is likely due to a missing include statement or an incorrectly typed ID. Ensure that a state with an ID of 'b' is available in environment 'base' and to SLS 't'
- name: requisite-in-disabled
  sls: |
    a: {test.nop: [{require_in: [{test: b}]}]}
    b: test.nop
  files:
    salt/top.sls: 'base: {''*'': [t]}'
  config:
    disabled_requisites:
    - require_in
  run: call state.show_lowstate
  want:
    2017.7 2018.3 2019.2:
      data:
      - name: a
        require_in:
        - test: b
        state: test
        __id__: a
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
      - name: b
        require:
        - test: a
        state: test
        __id__: b
        fun: nop
        __env__: base
        __sls__: t
        order: 10001
    3004 3006 3007 3008 safe:
      data:
      - state: test
        name: a
        __sls__: t
        __env__: base
        __id__: a
        require_in:
        - test: b
        order: 10000
        fun: nop
      - state: test
        name: b
        __sls__: t
        __env__: base
        __id__: b
        order: 10001
        fun: nop
- name: top-that-fails-to-render
  about: Salt only logs the failure.
  files:
    salt/top.sls: 'base: {{ absent }}'
  run: call state.show_highstate
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data: {}
- name: top-strategy-same
  about: 2017.7 reads only the default_top environment.
  files:
    salt/top.sls: '{base: {''*'': [b]}, dev: {''*'': [dev_by_base]}, qa: {''*'': [qa_by_base]}}'
    dev/top.sls: '{base: {''*'': [base_by_dev]}, dev: {''*'': [d]}}'
  config:
    file_roots:
      base:
      - salt
      dev:
      - dev
      qa:
      - qa
    top_file_merging_strategy: same
  run: call state.show_top
  want:
    '2017.7':
      data:
        base:
        - b
    2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        qa:
        - qa_by_base
        base:
        - b
        dev:
        - d
- name: top-merge-all-keeps-last-matcher
  files:
    salt/top.sls: 'base: {''os:Ubuntu'': [{match: pillar}, a, b, a], ''web*'': []}'
    dev/top.sls: 'base: {''os:Ubuntu'': [c, {match: grain}, b, c]}'
    qa/top.sls: 'base: {''*'': [unread]}'
  config:
    file_roots:
      base:
      - salt
      dev:
      - dev
      qa:
      - qa
    top_file_merging_strategy: merge_all
    env_order:
    - base
    - dev
    - base
    - absent
  run: call state.show_top
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        base:
        - a
        - b
        - a
        - c
        - c
- name: top-named-otherwise-with-subfilter
  files:
    salt/tops/main.sls: 'base: {''*'': [a, {subfilter: {''web*'': [b], ''db*'': [c]}, match: glob}, [ignored], {absent: d}]}'
  config:
    state_top: tops/main.sls
  run: call state.show_top
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        base:
        - a
        - b
- name: top-entry-is-a-number
  files:
    salt/top.sls: 'base: {''*'': [404]}'
  run: call state.show_top
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 safe:
      error: 'TypeError: argument of type ''int'' is not iterable'
    '3008':
      error: 'TypeError: argument of type ''int'' is not a container or iterable'
- name: top-target-with-one-name
  about: Only show_lowstate leaves the shape of a top file unchecked.
  sls: 'a: test.nop'
  files:
    salt/top.sls: 'base: {''*'': t}'
  run: call state.show_lowstate
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
      - name: a
        state: test
        __id__: a
        fun: nop
        __env__: base
        __sls__: t
        order: 10000
- name: pillar-failure-stops-states
  sls: 'a: test.nop'
  pillar: 'a: {{ absent }}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      error: 'CommandExecutionError: Pillar failed to render. Additional info follows: - Rendering SLS ''data'' failed. Please see master log for details.'
- name: managed-arguments-seen-by-template
  sls: |
    /etc/a:
      file.managed:
        - source: [{'salt://absent': 'md5=0'}, {'salt://a': ''}]
        - template: jinja
        - owner: ann
        - mode: keep
        - tmp_dir: /t
        - attrs: i
        - require_any: []
        - onfail_all: []
        - defaults: {deep: {a: 1}, name: replaced}
        - context: {deep: {b: 2}}
    /etc/b: {file.managed: [{source: 'salt://b'}, {template: jinja}, {mode: '0o600'}, {env: dev}]}
    /etc/c: {file.managed: [{source: 'salt://a'}, {template: jinja}, {pillar: {}}]}
  files:
    salt/a: '{{ [name, source, user, owner, mode, saltenv] }} {{ tmp_dir is defined }} {{ attrs }} {{ require_any is defined }} {{ onfail_all is defined }} {{ deep.keys() | list }}'
    dev/b: '{{ [mode, saltenv, group] }} {{ attrs is defined }} {{ env is defined }}'
  config:
    file_roots:
      base:
      - salt
      dev:
      - dev
  run: files t
  want:
    '2017.7':
      files:
        /etc/a: '[u''replaced'', u''salt://a'', u''ann'', u''ann'', None, u''base''] True i True True [''b'']'
        /etc/b: '[u''o600'', u''dev'', None] False False'
      failed:
        /etc/c: 'Unable to manage file: render_tmpl() got multiple values for keyword argument ''pillar'''
    '2018.3':
      files:
        /etc/a: '[u''replaced'', u''salt://a'', u''ann'', u''ann'', None, u''base''] True i False True [u''b'']'
        /etc/b: '[u''o600'', u''dev'', None] True False'
      failed:
        /etc/c: 'Unable to manage file: render_tmpl() got multiple values for keyword argument ''pillar'''
    '2019.2':
      files:
        /etc/a: '[u''replaced'', u''salt://a'', u''ann'', u''ann'', None, u''base''] False i False True [u''b'']'
        /etc/b: '[u''o600'', u''dev'', None] True False'
      failed:
        /etc/c: 'Unable to manage file: render_tmpl() got multiple values for keyword argument ''pillar'''
    '3004':
      files:
        /etc/a: '[''replaced'', ''salt://a'', ''ann'', ''ann'', None, ''base''] False i False False [''b'']'
        /etc/b: '[''0600'', ''dev'', None] True False'
      failed:
        /etc/c: 'Unable to manage file: salt.utils.templates.wrap_tmpl_func.<locals>.render_tmpl() got multiple values for keyword argument ''pillar'''
    3006 3008:
      files:
        /etc/b: '[''0600'', ''dev'', None] True False'
      failed:
        /etc/a: 'An exception occurred in this state: AttributeError: ''collections.OrderedDict'' object has no attribute ''lower'''
        /etc/c: 'Unable to manage file: salt.utils.templates.wrap_tmpl_func.<locals>.render_tmpl() got multiple values for keyword argument ''pillar'''
    '3007':
      files:
        /etc/b: '[''0600'', ''dev'', None] True False'
      failed:
        /etc/a: 'An exception occurred in this state: Traceback (most recent call last): File "salt/state.py", line 2428, in call ret = self.states[cdata["full"]]( File "salt/loader/lazy.py", line 160, in __call__ ret = self.loader.run(run_func, *args, **kw'
        /etc/c: 'Unable to manage file: salt.utils.templates.wrap_tmpl_func.<locals>.render_tmpl() got multiple values for keyword argument ''pillar'''
    safe:
      files:
        /etc/b: '["0600", "dev", null] True False'
      failed:
        /etc/a: 'An exception occurred in this state: Traceback (most recent call last): File "salt/state.py", line 2428, in call ret = self.states[cdata["full"]]( File "salt/loader/lazy.py", line 160, in __call__ ret = self.loader.run(run_func, *args, **kw'
        /etc/c: 'Unable to manage file: salt.utils.templates.wrap_tmpl_func.<locals>.render_tmpl() got multiple values for keyword argument ''pillar'''
- name: managed-refusals
  sls: |
    /etc/ok: {file.managed: [{contents: ok}, {source: ''}]}
    /etc/keep: {file.managed: [{contents: a}, {mode: Keep}]}
    /etc/two: {file.managed: [{contents: a}, {contents_grains: os}]}
    /etc/none: {file.managed: [{contents: []}]}
    /etc/self: {file.managed: [{contents: a}, {watch: [{file: /etc/s*}]}]}
    /etc/no-sources: {file.managed: [{contents: a}, {source: []}]}
    /etc/defaults: {file.managed: [{contents: a}, {defaults: [a]}]}
    /etc/folder: {file.managed: [{source: ['salt://d', 'salt://d/f']}]}
    /etc/spelling: {file.managed: [{source: ['salt://d//f']}]}
    /etc/loose-spelling: {file.managed: [{source: 'salt://d//f'}]}
    /etc/not-created: {file.managed: [{contents: a}, {create: false}]}
    /etc/touched: file.managed
    /etc/remote: {file.managed: [{source: 'https://example.com/a'}]}
    /etc/numbers: {file.managed: [{contents_grains: [os, num_cpus]}]}
  files:
    salt/d/f: f
  run: files t
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 safe:
      files:
        /etc/loose-spelling: f
        /etc/ok: |
          ok
      failed:
        /etc/self: Recursive require detected in SLS t for require OrderedDict([('file', '/etc/s*')]) in ID /etc/self
        /etc/none: Contents specified by contents/contents_pillar/contents_grains is not a string or list of strings, and is not binary data. SLS is likely malformed.
        /etc/keep: Mode preservation cannot be used in combination with 'contents', 'contents_pillar', or 'contents_grains'
        /etc/two: Only one of 'contents', 'contents_pillar', and 'contents_grains' is permitted
        /etc/spelling: 'Unable to manage file: none of the specified sources were found'
        /etc/folder: Source file salt://d not found
        /etc/numbers: 'An exception occurred in this state: Traceback (most recent call last): File "salt/state.py", line 1889, in call **cdata[''kwargs'']) File "salt/loader.py", line 1839, in wrapper return f(*args, **kwargs) File "salt/states/file.py", line 2336'
        /etc/no-sources: 'Unable to manage file: none of the specified sources were found'
        /etc/defaults: Defaults must be formed as a dict
    '3008':
      error: 'Recursive requisites were found: ({''SLS'': ''t'', ''ID'': ''/etc/self''}, ''require'', {''SLS'': ''t'', ''ID'': ''/etc/self''})'
- name: contents-edge-cases
  sls: |
    /etc/nul: {file.managed: [{contents: "a\0b\r\n"}]}
    /etc/breaks: {file.managed: [{contents: "a\fb\rc\n\n"}, {contents_newline: false}]}
    /etc/nested: {file.managed: [{contents: [[a, 1], {k: v}]}]}
    /etc/keys: {file.managed: [{contents_pillar: [a, 'm:k']}]}
    /etc/map: {file.managed: [{contents_pillar: m}]}
    /etc/null: {file.managed: [{contents_pillar: nothing}]}
    /etc/text: {file.managed: [{contents: !!binary YWJj}]}
    /etc/data: {file.managed: [{contents: !!binary /wD+}]}
    /etc/date: {file.managed: [{contents: 2020-01-02}]}
    /etc//odd/../path/: {file.managed: [{contents: "{% raw %}{{ 1 }}{% endraw %}"}, {template: jinja}, {contents_newline: false}]}
  pillar: '{a: one, m: {k: two}, nothing: null}'
  run: files t
  want:
    '2017.7':
      files:
        /etc/breaks: "a\fb\rc\n\n"
        /etc/data: !!binary |
          /wD+
        /etc/date: |
          2020-01-02
        /etc/keys: |
          one
          two
        /etc/map: |
          OrderedDict([('k', 'two')])
        /etc/nested: |
          ['a', 1]
          OrderedDict([('k', 'v')])
        /etc/nul: "a\0b\r\n"
        /etc/path: '1'
        /etc/text: |
          abc
    '2018.3':
      files:
        /etc/breaks: |+
          a
          b
          c

        /etc/data: !!binary |
          /wD+
        /etc/date: |
          2020-01-02
        /etc/keys: |
          one
          two
        /etc/map: |
          OrderedDict([(u'k', u'two')])
        /etc/nested: |
          [u'a', 1]
          OrderedDict([(u'k', u'v')])
        /etc/nul: "a\0b\r\n"
        /etc/path: |
          1
        /etc/text: |
          abc
    '2019.2':
      files:
        /etc/breaks: |+
          a
          b
          c

        /etc/data: !!binary |
          /wD+
        /etc/date: |
          2020-01-02
        /etc/keys: |
          one
          two
        /etc/map: |
          OrderedDict([(u'k', u'two')])
        /etc/nested: |
          [u'a', 1]
          OrderedDict([(u'k', u'v')])
        /etc/nul: "a\0b\n"
        /etc/path: |
          1
        /etc/text: |
          abc
    3004 3006 3007 safe:
      files:
        /etc/breaks: |-
          a
          b
          c
        /etc/data: !!binary |
          /wD+
        /etc/date: |
          2020-01-02
        /etc/keys: |
          one
          two
        /etc/map: |
          OrderedDict([('k', 'two')])
        /etc/nested: |
          ['a', 1]
          OrderedDict([('k', 'v')])
        /etc/nul: "a\0b\n"
        /etc/path: '1'
        /etc/text: |
          abc
    '3008':
      files:
        /etc/breaks: |-
          a
          b
          c
        /etc/data: !!binary |
          /wD+
        /etc/date: |
          2020-01-02
        /etc/keys: |
          one
          two
        /etc/map: |
          OrderedDict({'k': 'two'})
        /etc/nested: |
          ['a', 1]
          OrderedDict({'k': 'v'})
        /etc/nul: "a\0b\n"
        /etc/path: '1'
        /etc/text: |
          abc
- name: recurse-shares-context-and-passes-arguments
  sls: |
    /srv/a/:
      file.recurse:
        - source: salt://d?saltenv=dev
        - template: jinja
        - file_mode: 644
        - dir_mode: 755
        - maxdepth: 0
        - port: 80
    /srv/lists: {file.recurse: [{source: 'salt://d'}, {saltenv: dev}, {include_pat: ['E@^s', f]}, {exclude_pat: [x, f]}]}
    /srv/mode: {file.recurse: [{source: 'salt://d?saltenv=dev'}, {mode: 644}]}
    /srv/file: {file.recurse: [{source: 'salt://t.sls'}]}
    /srv/sourceless: file.recurse
  files:
    dev/d/f: '{{ [name, source, mode, saltenv, port] }} {{ maxdepth is defined }} {{ dir_mode is defined }}'
    dev/d/s/g: g
  config:
    file_roots:
      base:
      - salt
      dev:
      - dev
  run: files t
  want:
    2017.7 2018.3 2019.2:
      files:
        /srv/a/f: '[u''/srv/a/f'', u''salt://d/f?saltenv=dev'', u''0644'', u''base'', 80] False False'
      failed:
        /srv/mode: '''mode'' is not allowed in ''file.recurse''. Please use ''file_mode'' and ''dir_mode''.'
        /srv/file: The directory 't.sls' does not exist on the salt fileserver in saltenv 'base'
        /srv/lists: 'An exception occurred in this state: Traceback (most recent call last): File "salt/state.py", line 1889, in call **cdata[''kwargs'']) File "salt/loader.py", line 1839, in wrapper return f(*args, **kwargs) File "salt/states/file.py", line 3602'
        /srv/sourceless: Missing parameter source for state file.recurse
    3004 3006 3007 3008 safe:
      files:
        /srv/a/f: '[''/srv/a/f'', ''salt://d/f?saltenv=dev'', ''0644'', ''base'', 80] False False'
        /srv/lists/s/g: g
      failed:
        /srv/mode: '''mode'' is not allowed in ''file.recurse''. Please use ''file_mode'' and ''dir_mode''.'
        /srv/file: The directory 't.sls' does not exist on the salt fileserver in saltenv 'base'
        /srv/sourceless: Missing parameter source for state file.recurse
- name: serialize-other-formats
  sls: |
    /etc/py: {file.serialize: [{formatter: python}, {dataset: {b: [1, null], a: x}}]}
    /etc/ini: {file.serialize: [{formatter: configparser}, {dataset: {main: {a: x}}}]}
    /etc/scalar: {file.serialize: [{dataset: 0}]}
    /etc/absent: {file.serialize: [{dataset_pillar: absent}]}
    /etc/both: {file.serialize: [{dataset_pillar: a}, {dataset: [1]}]}
    /etc/unknown: {file.serialize: [{formatter: xml}, {dataset: [1]}]}
    /etc/named-twice: {file.serialize: [{formatter: json}, {serializer: json}, {dataset: [1]}]}
    /etc/bad-options: {file.serialize: [{formatter: json}, {serializer_opts: {indent: 8}}, {dataset: [1]}]}
    /etc/encoded: {file.serialize: [{formatter: json}, {encoding: latin-1}, {dataset: [Zürich]}]}
  run: files t
  want:
    '2017.7':
      files:
        /etc/absent: |
          ''
        /etc/bad-options: |
          [
            1
          ]
        /etc/encoded: !!binary |
          WwogICJa/HJpY2giCl0K
        /etc/ini: |+
          [main]
          a = x


        /etc/named-twice: |
          [
            1
          ]
        /etc/py: |
          {'a': 'x', 'b': [1, None]}
        /etc/scalar: |
          0
      failed:
        /etc/unknown: Xml format is not supported
        /etc/both: Only one of 'dataset' and 'dataset_pillar' is permitted
    2018.3 2019.2:
      files:
        /etc/absent: |
          ''
        /etc/bad-options: |
          [
            1
          ]
        /etc/ini: |+
          [main]
          a = x


        /etc/named-twice: |
          [
            1
          ]
        /etc/py: |
          {u'a': u'x', u'b': [1, None]}
        /etc/scalar: |
          0
      failed:
        /etc/unknown: Xml format is not supported
        /etc/encoded: 'An exception occurred in this state: Traceback (most recent call last): File "salt/state.py", line 1919, in call **cdata[''kwargs'']) File "salt/loader.py", line 1918, in wrapper return f(*args, **kwargs) File "salt/states/file.py", line 6258'
        /etc/both: Only one of 'dataset' and 'dataset_pillar' is permitted
    3004 3006 3007 safe:
      files:
        /etc/absent: |
          ''
        /etc/bad-options: |
          [
            1
          ]
        /etc/encoded: !!binary |
          WwogICJa/HJpY2giCl0K
        /etc/ini: |+
          [main]
          a = x


        /etc/py: |
          {'a': 'x', 'b': [1, None]}
        /etc/scalar: |
          0
      failed:
        /etc/both: Only one of 'dataset' and 'dataset_pillar' is permitted
        /etc/unknown: The xml serializer could not be found. It either does not exist or its prerequisites are not installed.
        /etc/named-twice: Only one of serializer and formatter are allowed
    '3008':
      files:
        /etc/absent: |
          ''
        /etc/bad-options: |
          [
            1
          ]
        /etc/encoded: !!binary |
          WwogICJa/HJpY2giCl0K
        /etc/ini: |+
          [main]
          a = x


        /etc/scalar: |
          0
      failed:
        /etc/py: The python serializer could not be found. It either does not exist or its prerequisites are not installed.
        /etc/both: Only one of 'dataset' and 'dataset_pillar' is permitted
        /etc/unknown: The xml serializer could not be found. It either does not exist or its prerequisites are not installed.
        /etc/named-twice: Only one of serializer and formatter are allowed
- name: source-url-spellings
  about: An SLS at the top of a root has an empty slspath, which leaves a third slash in its URLs.
  sls: |
    /etc/slash: {file.managed: [{source: 'salt://{{ slspath }}/f'}]}
    /etc/query: {file.managed: [{source: 'salt://f?x=1'}]}
    /etc/up: {file.managed: [{source: 'salt://d/../f'}]}
    /etc/in-list: {file.managed: [{source: ['salt:///f']}]}
    /etc/with-hash: {file.managed: [{source: [{'salt://f': 'md5=0'}]}]}
    ~/.profile: {file.managed: [{contents: home}]}
    ~root/.vimrc: {file.serialize: [{dataset: 1}, {formatter: json}]}
  files:
    salt/f: f
    salt/d/g: g
  run: files t
  want:
    2017.7 2018.3:
      files:
        /etc/query: f
        /etc/slash: f
        /etc/with-hash: f
        /root/.profile: |
          home
        /root/.vimrc: |
          1
      failed:
        /etc/in-list: 'Unable to manage file: none of the specified sources were found'
        /etc/up: Source file salt://d/../f not found
    '2019.2':
      files:
        /etc/query: f
        /etc/slash: f
        /etc/with-hash: f
        /root/.profile: |
          home
        /root/.vimrc: |
          1
      failed:
        /etc/in-list: 'Unable to manage file: none of the specified sources were found'
        /etc/up: Source file salt://d/../f not found in saltenv 'base'
    '3004':
      files:
        /etc/query: f
        /etc/slash: f
        /etc/with-hash: f
        /root/.profile: |
          home
        /root/.vimrc: |
          1
      failed:
        /etc/up: Source file salt://d/../f not found in saltenv 'base'
        /etc/in-list: 'Unable to manage file: none of the specified sources were found'
    '3006':
      files:
        /etc/query: f
        /root/.profile: |
          home
        /root/.vimrc: |
          1
      failed:
        /etc/slash: 'Unable to manage file: Source file salt:///f not found in saltenv ''base'''
        /etc/up: 'Unable to manage file: Source file salt://d/../f not found in saltenv ''base'''
        /etc/in-list: 'Unable to manage file: none of the specified sources were found'
        /etc/with-hash: 'An exception occurred in this state: AttributeError: ''collections.OrderedDict'' object has no attribute ''lower'''
    3007 safe:
      files:
        /etc/query: f
        /etc/slash: f
        /root/.profile: |
          home
        /root/.vimrc: |
          1
      failed:
        /etc/up: Source file salt://d/../f not found in saltenv 'base'
        /etc/in-list: 'Unable to manage file: none of the specified sources were found'
        /etc/with-hash: 'An exception occurred in this state: Traceback (most recent call last): File "salt/state.py", line 2428, in call ret = self.states[cdata["full"]]( File "salt/loader/lazy.py", line 160, in __call__ ret = self.loader.run(run_func, *args, **kw'
    '3008':
      files:
        /etc/in-list: f
        /etc/query: f
        /etc/slash: f
        /root/.profile: |
          home
        /root/.vimrc: |
          1
      failed:
        /etc/up: 'Unable to manage file: Source file salt://d/../f not found in saltenv ''base'''
        /etc/with-hash: 'An exception occurred in this state: AttributeError: ''collections.OrderedDict'' object has no attribute ''lower'''
- name: contents-as-written
  about: The last step of a file state encodes its contents, and in Python 2 that can fail.
  sls: |
    /etc/plain: {file.managed: [{contents: café}]}
    /etc/wide: {file.managed: [{contents: abc}, {encoding: utf-16}]}
    /etc/twice: {file.managed: [{contents: café}, {template: jinja}, {encoding: utf-8}]}
    /etc/replaced: {file.managed: [{contents: café}, {encoding: ascii}, {encoding_errors: replace}]}
  run: files t
  want:
    '2017.7':
      files:
        /etc/replaced: |
          caf?
        /etc/wide: !!binary |
          //5hAGIAYwAKAA==
      failed:
        /etc/twice: 'An exception occurred in this state: Traceback (most recent call last): File "salt/state.py", line 1889, in call **cdata[''kwargs'']) File "salt/loader.py", line 1839, in wrapper return f(*args, **kwargs) File "salt/states/file.py", line 2389'
        /etc/plain: 'Unable to manage file: ''ascii'' codec can''t encode character u''\xe9'' in position 3: ordinal not in range(128)'
    2018.3 2019.2:
      files:
        /etc/plain: |
          café
        /etc/replaced: |
          caf?
        /etc/wide: !!binary |
          //5hAGIAYwAKAA==
      failed:
        /etc/twice: 'Unable to manage file: ''ascii'' codec can''t decode byte 0xc3 in position 3: ordinal not in range(128)'
    3004 3006 3007 3008 safe:
      files:
        /etc/plain: |
          café
        /etc/replaced: |
          caf?
        /etc/twice: |
          café
        /etc/wide: !!binary |
          //5hAGIAYwAKAA==
- name: sls-requisite-reaches-included-files
  about: In 3007 it also matches what the SLS includes, so an included file that requires its includer waits for itself.
  sls: |
    include: [inner]
    outer: test.nop
  files:
    salt/inner.sls: 'inner: {test.nop: [{require: [{sls: t}]}]}'
  run: call state.apply t mock=True
  want:
    2017.7 2018.3 2019.2 3004 3006:
      data:
        test_|-inner_|-inner_|-nop:
          comment: Not called, mocked
          name: inner
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 1
          __sls__: inner
          changes: {}
          __id__: inner
        test_|-outer_|-outer_|-nop:
          comment: Not called, mocked
          name: outer
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 0
          __sls__: t
          changes: {}
          __id__: outer
    3007 safe:
      error: '{''test_|-inner_|-inner_|-nop'': {''changes'': {}, ''result'': False, ''comment'': ''Recursive requisite found'', ''__run_num__'': 0, ''__sls__'': ''inner'', ''__id__'': ''inner'', ''name'': ''inner''}, ''test_|-outer_|-outer_|-nop'': {''name'': ''outer'', ''comment'': ''N'
    '3008':
      error: 'Recursive requisites were found: ({''SLS'': ''inner'', ''ID'': ''inner''}, ''require'', {''SLS'': ''inner'', ''ID'': ''inner''})'
- name: run-order-follows-requisites
  sls: |
    a: {test.nop: [{watch: [{test: d}]}, {require: [{test: 'c*'}]}]}
    b: {test.nop: [{onchanges: [{test: a}]}]}
    c1: {test.nop: [{require: [{sls: other}]}]}
    c2: {test.nop: [{order: last}]}
    d: {test.nop: [{onfail: [{test: c2}]}]}
    e: {test.nop: [{require_in: [{test: c1}]}]}
    include: [other]
  files:
    salt/other.sls: 'o: {test.nop: [{names: [y1, x1]}, {order: last}]}'
  run: call state.apply t mock=True
  want:
    2017.7 2018.3 2019.2 3004:
      data:
        test_|-c1_|-c1_|-nop:
          comment: Not called, mocked
          name: c1
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 3
          __sls__: t
          changes: {}
          __id__: c1
        test_|-o_|-x1_|-nop:
          comment: Not called, mocked
          name: x1
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 1
          __sls__: other
          changes: {}
          __id__: o
        test_|-o_|-y1_|-nop:
          comment: Not called, mocked
          name: y1
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 0
          __sls__: other
          changes: {}
          __id__: o
        test_|-b_|-b_|-nop:
          comment: State was not run because none of the onchanges reqs changed
          __state_ran__: false
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 7
          __sls__: t
          changes: {}
        test_|-e_|-e_|-nop:
          comment: Not called, mocked
          name: e
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 2
          __sls__: t
          changes: {}
          __id__: e
        test_|-d_|-d_|-nop:
          comment: State was not run because onfail req did not change
          __state_ran__: false
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 5
          __sls__: t
          changes: {}
        test_|-c2_|-c2_|-nop:
          comment: Not called, mocked
          name: c2
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 4
          __sls__: t
          changes: {}
          __id__: c2
        test_|-a_|-a_|-nop:
          comment: Not called, mocked
          name: a
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 6
          __sls__: t
          changes: {}
          __id__: a
    3006 3007 safe:
      data:
        test_|-o_|-y1_|-nop:
          name: y1
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: other
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: o
        test_|-o_|-x1_|-nop:
          name: x1
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: other
          __run_num__: 1
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: o
        test_|-e_|-e_|-nop:
          name: e
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 2
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: e
        test_|-c1_|-c1_|-nop:
          name: c1
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 3
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: c1
        test_|-c2_|-c2_|-nop:
          name: c2
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 4
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: c2
        test_|-d_|-d_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: State was not run because onfail req did not change
          __state_ran__: false
          __run_num__: 5
          __sls__: t
          __id__: d
          name: d
        test_|-a_|-a_|-nop:
          name: a
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 6
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: a
        test_|-b_|-b_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: State was not run because none of the onchanges reqs changed
          __state_ran__: false
          __run_num__: 7
          __sls__: t
          __id__: b
          name: b
    '3008':
      data:
        test_|-c2_|-c2_|-nop:
          name: c2
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: c2
        test_|-d_|-d_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: State was not run because onfail req did not change
          __state_ran__: false
          __run_num__: 1
          __sls__: t
          __id__: d
          name: d
        test_|-e_|-e_|-nop:
          name: e
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 2
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: e
        test_|-o_|-y1_|-nop:
          name: y1
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: other
          __run_num__: 3
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: o
        test_|-o_|-x1_|-nop:
          name: x1
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: other
          __run_num__: 4
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: o
        test_|-c1_|-c1_|-nop:
          name: c1
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 5
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: c1
        test_|-a_|-a_|-nop:
          name: a
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 6
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: a
        test_|-b_|-b_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: State was not run because none of the onchanges reqs changed
          __state_ran__: false
          __run_num__: 7
          __sls__: t
          __id__: b
          name: b
- name: run-order-with-prereq
  sls: |
    deploy: {test.nop: [{require: [{test: fetch}]}]}
    drain: {test.nop: [{prereq: [{test: deploy}]}]}
    fetch: test.nop
  run: call state.apply t mock=True
  want:
    2017.7 2018.3 2019.2 3004:
      data:
        test_|-deploy_|-deploy_|-nop:
          comment: Not called, mocked
          name: deploy
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 2
          __sls__: t
          changes: {}
          __id__: deploy
        test_|-drain_|-drain_|-nop:
          comment: No changes detected
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 1
          __sls__: t
          changes: {}
        test_|-fetch_|-fetch_|-nop:
          comment: Not called, mocked
          name: fetch
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 0
          __sls__: t
          changes: {}
          __id__: fetch
    3006 3007 safe:
      data:
        test_|-fetch_|-fetch_|-nop:
          name: fetch
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: fetch
        test_|-drain_|-drain_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: No changes detected
          __run_num__: 1
          __sls__: t
          __id__: drain
          name: drain
        test_|-deploy_|-deploy_|-nop:
          name: deploy
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 2
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: deploy
    '3008':
      data:
        test_|-fetch_|-fetch_|-nop:
          name: fetch
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: fetch
        test_|-drain_|-drain_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: No changes detected
          __state_ran__: false
          __run_num__: 1
          __sls__: t
          __id__: drain
          name: drain
        test_|-deploy_|-deploy_|-nop:
          name: deploy
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 2
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: deploy
- name: run-with-lost-requisite
  sls: 'a: {test.nop: [{require: [{pkg: absent}]}]}'
  run: call state.apply t mock=True
  want:
    2017.7 2018.3 2019.2:
      error: '{''test_|-a_|-a_|-nop'': {''comment'': ''The following requisites were not found:\n require:\n pkg: absent\n'', ''start_time'': ''00:00:00.000000'', ''result'': False, ''duration'': 0.0, ''__run_num__'': 0, ''__sls__'': ''t'', ''changes'': {}}}'
    '3004':
      error: '{''test_|-a_|-a_|-nop'': {''changes'': {}, ''result'': False, ''duration'': 0.0, ''start_time'': ''00:00:00.000000'', ''comment'': ''The following requisites were not found:\n require:\n pkg: absent\n'', ''__run_num__'': 0, ''__sls__'': ''t''}}'
    3006 3007 safe:
      error: '{''test_|-a_|-a_|-nop'': {''changes'': {}, ''result'': False, ''duration'': 0.0, ''start_time'': ''00:00:00.000000'', ''comment'': ''The following requisites were not found:\n require:\n pkg: absent\n'', ''__run_num__'': 0, ''__sls__'': ''t'', ''__id__'': ''a'', ''na'
    '3008':
      error: 'Referenced state does not exist for requisite [require: (pkg: absent)] in state [a] in SLS [t]'
- name: file-roots-named-for-the-environment
  files:
    envs/dev/t.sls: '{{ saltenv }}: test.nop'
  config:
    file_roots:
      __env__:
      - envs/__env__
  run: call state.show_sls t saltenv=dev
  only: 3004 3006 3007 3008 safe
  want:
    '3004':
      error: No matching sls found for 't' in env 'dev'
    3006 3007 3008 safe:
      data:
        dev:
          __sls__: t
          __env__: dev
          test:
          - nop
          - order: 10000
- name: pillar-roots-named-for-the-environment
  files:
    envs/dev/top.sls: '{{ saltenv }}: {"*": [p]}'
    envs/dev/p.sls: 'env: {{ saltenv }}'
  config:
    pillar_roots:
      __env__:
      - envs/__env__
    pillarenv: dev
  run: call pillar.items
  only: 3004 3006 3007 3008 safe
  want:
    '3004':
      data: {}
    3006 3007 3008 safe:
      data:
        env: dev
- name: config-from-included-files
  template: '{{ opts.zone }} {{ opts.hosts | join }} {{ opts.last }} {{ opts.hidden is defined }}'
  config:
    zone: main
    include:
    - extra/*
  files:
    minion.d/a.conf: '{zone: a, hosts: [a], last: a}'
    minion.d/b.conf: 'hosts: [b]'
    minion.d/.c.conf: 'hidden: true'
    extra/z: 'last: z'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: a ab z False
- name: template-sees-accumulated-text
  sls: |
    /etc/hosts: {file.managed: [{source: 'salt://f'}, {template: jinja}]}
    /etc/other: {file.managed: [{source: 'salt://f'}, {template: jinja}]}
    one: {file.accumulated: [{name: hosts}, {filename: /etc/hosts}, {text: a}, {require_in: [{file: /etc/hosts}]}]}
    two: {file.accumulated: [{name: hosts}, {filename: /etc/hosts}, {text: [b, a, 3]}, {watch_in: [{file: /etc/hosts}]}]}
    extra: {file.accumulated: [{filename: /etc/hosts}, {text: c}, {require_in: [{file: /etc/hosts}]}]}
    also: {file.accumulated: [{filename: /etc/hosts}, {text: d}, {require_in: [{file: /etc/hosts}]}]}
  files:
    salt/f: '{{ accumulator | default("none") }}'
  run: files t
  want:
    2017.7 2018.3 2019.2:
      files:
        /etc/hosts: '{''also'': [''d''], ''hosts'': [''a'', ''b'', 3], ''extra'': [''c'']}'
        /etc/other: none
    3004 3006 3007 3008:
      files:
        /etc/hosts: '{''hosts'': [''a'', ''b'', 3], ''extra'': [''c''], ''also'': [''d'']}'
        /etc/other: none
    safe:
      files:
        /etc/hosts: '{"hosts": ["a", "b", 3], "extra": ["c"], "also": ["d"]}'
        /etc/other: none
- name: pillar-file-sees-options
  pillar: 'v: "{{ _pillar_rend is defined }} {{ opts.id }} {{ opts.file_client }} {{ opts.pillarenv }} {{ opts.get("saltenv") }} {{ opts.get("environment") }} {{ opts.grains.os }} {{ opts.get("__role") }} "'
  run: call pillar.items
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        v: 'True web1.example.com local None None None Ubuntu minion '
- name: pillar-top-includes-another
  files:
    pillar/a.sls: 'v: a'
    pillar/b.sls: |-
      v: b
      b: 1
    pillar/o.sls: 'base: {"*": [b], "w*": [a]}'
    pillar/top.sls: |-
      include: [o]
      base: {"*": [a]}
  run: call pillar.items
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        b: 1
        v: a
- name: pillar-aggregates-yamlex
  config:
    pillar_source_merging_strategy: aggregate
  files:
    pillar/a.sls: |-
      #!yamlex
      l: !aggregate [1]
      m: !aggregate {a: 1}
      n: {a: 1}
    pillar/b.sls: |-
      #!yamlex
      l: !aggregate [2]
      m: !aggregate {b: 1}
      n: {b: 1}
    pillar/top.sls: 'base: {"*": [a, b]}'
  run: call pillar.items
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        m:
          a: 1
          b: 1
        l:
        - 1
        - 2
        n:
          b: 1
- name: pillar-file-imports-with-context
  files:
    pillar/a/b.sls: '{% import_yaml "a/d.yaml" as d %}{% from slspath ~ "/m.j2" import z with context %}v: {{ d.k }}{{ z }}'
    pillar/a/d.yaml: 'k: 1'
    pillar/a/m.j2: '{% set z = tpldir ~ sls %}'
    pillar/top.sls: 'base: {"*": [a.b]}'
  run: call pillar.items
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        v: 1aa.b
- name: sls-changes-grains-and-options
  run: files t
  sls: '{% do grains.update({"z": 1}) %}{% do opts.update({"z": 2}) %}/f: {file.managed: [{contents: "{{ "{{ grains.z|default(0) }} {{ opts.z|default(0) }}" }} {{ salt["grains.get"]("z") }} {{ salt["config.get"]("z") }}"}, {template: jinja}]}'
  want:
    2017.7 2018.3 2019.2 3008:
      files:
        /f: |
          1 0 1 1
    3004 3006 3007 safe:
      files:
        /f: "0 0  \n"
- name: file-ignore-glob
  config:
    file_ignore_glob:
    - '*.swp'
    - '*/s/*'
  files:
    salt/d/a.swp: '1'
    salt/d/b: '2'
    salt/d/s/c: '3'
  run: files t
  sls: '/d: {file.recurse: [{source: "salt://d"}]}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      files:
        /d/b: '2'
- name: file-ignore-regex
  config:
    file_ignore_regex:
    - ^d/a
    - /s($|/)
  files:
    salt/d/a.swp: '1'
    salt/d/b: '2'
    salt/d/s/c: '3'
  run: files t
  sls: '/d: {file.recurse: [{source: "salt://d"}]}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      files:
        /d/b: '2'
- name: recurse-names-with-url-characters
  files:
    salt/d/a b: '1'
    salt/d/a..b: '5'
    salt/d/h#i: '3'
    salt/d/p%20: '4'
    salt/d/q?x: '2'
    salt/d/x../y: '6'
  run: files t
  sls: '/d: {file.recurse: [{source: "salt://d"}]}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      files:
        /d/a b: '1'
        /d/a..b: '5'
        /d/h#i: '3'
        /d/p%20: '4'
      failed:
        /d: '#### /d/x../y #### Source file salt://d/x../y?saltenv=base not found #### /d/q?x #### Source file salt://d/q?x?saltenv=base not found'
- name: recurse-name-beyond-ascii
  files:
    salt/d/é: '1'
  run: files t
  sls: '/d: {file.recurse: [{source: "salt://d"}]}'
  want:
    '2017.7':
      files: {}
      failed:
        /d: 'An exception occurred in this state: Traceback (most recent call last): File "salt/state.py", line 1889, in call **cdata[''kwargs'']) File "salt/loader.py", line 1839, in wrapper return f(*args, **kwargs) File "salt/states/file.py", line 3618'
    2018.3 2019.2 3004 3006 3007 3008 safe:
      files:
        /d/é: '1'
- name: context-key-is-a-number
  files:
    salt/f: x
  run: files t
  sls: '/d: {file.managed: [{source: "salt://f"}, {template: jinja}, {context: {1: a}}]}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      files: {}
      failed:
        /d: 'Traceback (most recent call last): File "salt/utils/templates.py", line 167, in render_tmpl output = render_str(tmplstr, context, tmplpath) File "salt/utils/templates.py", line 457, in render_jinja_tmpl line, out = _get_jinja_error(trace, c'
- name: context-replaces-pillar
  files:
    salt/f: '{{ pillar.a }} {{ grains }} {{ salt["pillar.get"]("a") }}'
  pillar: 'a: 1'
  run: files t
  sls: '/d: {file.managed: [{source: "salt://f"}, {template: jinja}, {context: {pillar: {a: 5}, grains: {}, saltenv: base}}]}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      files:
        /d: 5 {} 1
- name: context-replaces-opts
  files:
    salt/f: '{{ opts }}'
  run: files t
  sls: '/d: {file.managed: [{source: "salt://f"}, {template: jinja}, {context: {opts: "-v"}}]}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      files: {}
      failed:
        /d: 'Traceback (most recent call last): File "salt/utils/templates.py", line 167, in render_tmpl output = render_str(tmplstr, context, tmplpath) File "salt/utils/templates.py", line 308, in render_jinja_tmpl loader = salt.utils.jinja.SaltCacheLo'
- name: jinja-options-for-sls-and-files
  config:
    jinja_env:
      lstrip_blocks: true
    jinja_sls_env:
      trim_blocks: true
  files:
    salt/f: |-
      {% if 1 %}
      a
        {% endif %}
      b
  run: files t
  sls: |-
    {% if 1 %}
    /d: {file.managed: [{source: "salt://f"}, {template: jinja}]}
    {% endif %}
  want:
    '2017.7':
      files:
        /d: "\na\n  \nb"
    2018.3 2019.2 3004 3006 3007 3008 safe:
      files:
        /d: |2-

          a

          b
- name: binary-pillar-stops-states
  about: Without a master, 2018.3 decodes all its options, pillar among them, before it compiles any state.
  pillar: 'tls: {keys: [!!binary /w==]}'
  sls: 'a: test.nop'
  want:
    2017.7 3004 3006 3007 3008 safe:
      data:
        a:
          test:
          - nop
          - order: 10000
          __env__: base
          __sls__: t
    2018.3 2019.2:
      error: 'UnicodeDecodeError: ''utf8'' codec can''t decode byte 0xff in position 0: invalid start byte'
- name: prereq-cycle-drops-states
  about: Salt reports no failure, and runs only the state outside the cycle.
  sls: |
    s0: {test.nop: [{prereq_in: [{test: s4}]}]}
    s1: {test.nop: [{require_in: [{test: s4}]}, {prereq: [{test: s0}]}]}
    s2: {test.nop: [{prereq_in: [{test: s0}]}, {require: [{test: s1}]}]}
    s3: test.nop
    s4: {test.nop: [{require_in: [{test: s1}]}, {onfail: [{test: s1}]}]}
  run: call state.apply t mock=True
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 safe:
      data:
        test_|-s3_|-s3_|-nop:
          comment: Not called, mocked
          name: s3
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 0
          __sls__: t
          changes: {}
          __id__: s3
    '3008':
      error: 'Recursive requisites were found: ({''SLS'': ''t'', ''ID'': ''s4''}, ''require'', {''SLS'': ''t'', ''ID'': ''s1''}), ({''SLS'': ''t'', ''ID'': ''s1''}, ''require'', {''SLS'': ''t'', ''ID'': ''s4''})'
- name: prereq-on-itself
  sls: |
    a: {test.nop: [{prereq: [{test: b}]}, {prereq_in: [{test: a}]}]}
    b: test.nop
  run: call state.apply t mock=True
  only: 2017.7 2018.3 2019.2 3006 3007 3008 safe
  want:
    '2017.7':
      error: 'RuntimeError: maximum recursion depth exceeded'
    2018.3 2019.2:
      error: 'RuntimeError: maximum recursion depth exceeded in cmp'
    3006 3007 safe:
      error: 'RecursionError: maximum recursion depth exceeded while calling a Python object'
    '3008':
      error: 'Recursive requisites were found: ({''SLS'': ''t'', ''ID'': ''a''}, ''prereq'', {''SLS'': ''t'', ''ID'': ''a''})'
