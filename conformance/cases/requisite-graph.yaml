- name: graph-pulls-a-requisite-forward
  about: A state is as urgent as the first that waits for it directly, but not as one that waits through another.
  run: call state.show_low_sls t
  only: 3007 3008
  sls: |
    a: {test.nop: [require: [c]]}
    b: test.nop
    c: {test.nop: [require: [e]]}
    d: test.nop
    e: {test.nop: [order: last]}
  want:
    '3007':
      data:
      - state: test
        name: a
        __sls__: t
        __env__: base
        __id__: a
        require:
        - c
        order: 10000
        fun: nop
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
        require:
        - e
        order: 10002
        fun: nop
      - state: test
        name: d
        __sls__: t
        __env__: base
        __id__: d
        order: 10003
        fun: nop
      - state: test
        name: e
        __sls__: t
        __env__: base
        __id__: e
        order: 1010100
        fun: nop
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
        name: e
        __sls__: t
        __env__: base
        __id__: e
        order: 1010100
        fun: nop
      - state: test
        name: c
        __sls__: t
        __env__: base
        __id__: c
        require:
        - e
        order: 10002
        fun: nop
      - state: test
        name: a
        __sls__: t
        __env__: base
        __id__: a
        require:
        - c
        order: 10000
        fun: nop
      - state: test
        name: d
        __sls__: t
        __env__: base
        __id__: d
        order: 10003
        fun: nop
- name: graph-passes-over-a-weaker-requisite
  about: Once a watch has been seen, an earlier state's require no longer pulls its target forward.
  run: call state.sls t mock=True
  only: 3007 3008
  sls: |
    w: {test.nop: [order: 9, watch: [x]]}
    r: {test.nop: [order: 1, require: [x]]}
    m: {test.nop: [order: 5]}
    x: {test.nop: [order: 20]}
  want:
    '3007':
      data:
        test_|-x_|-x_|-nop:
          name: x
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: x
        test_|-r_|-r_|-nop:
          name: r
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 1
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: r
        test_|-m_|-m_|-nop:
          name: m
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 2
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: m
        test_|-w_|-w_|-nop:
          name: w
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 3
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: w
    '3008':
      data:
        test_|-m_|-m_|-nop:
          name: m
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: m
        test_|-x_|-x_|-nop:
          name: x
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 1
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: x
        test_|-r_|-r_|-nop:
          name: r
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 2
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: r
        test_|-w_|-w_|-nop:
          name: w
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 3
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: w
- name: graph-orders-without-auto-order
  run: call state.show_low_sls t
  config:
    state_auto_order: false
  only: 3007 3008
  sls: |
    z: {test.nop: [names: [n2, n1], require: [y]]}
    y: test.nop
    x: {test.nop: [order: -1, require: [v]]}
    v: {cmd.run: [order: 7]}
    u: test.nop
  want:
    '3007':
      data:
      - state: cmd
        name: v
        __sls__: t
        __env__: base
        __id__: v
        order: 7
        fun: run
      - state: test
        name: n1
        __sls__: t
        __env__: base
        __id__: z
        require:
        - y
        name_order: 2
        fun: nop
        order: 107
      - state: test
        name: n2
        __sls__: t
        __env__: base
        __id__: z
        require:
        - y
        name_order: 1
        fun: nop
        order: 107
      - state: test
        name: u
        __sls__: t
        __env__: base
        __id__: u
        fun: nop
        order: 107
      - state: test
        name: y
        __sls__: t
        __env__: base
        __id__: y
        fun: nop
        order: 107
      - state: test
        name: x
        __sls__: t
        __env__: base
        __id__: x
        order: 1000106
        require:
        - v
        fun: nop
    '3008':
      data:
      - state: cmd
        name: v
        __sls__: t
        __env__: base
        __id__: v
        order: 7
        fun: run
      - state: test
        name: u
        __sls__: t
        __env__: base
        __id__: u
        fun: nop
        order: 107
      - state: test
        name: y
        __sls__: t
        __env__: base
        __id__: y
        fun: nop
        order: 107
      - state: test
        name: n2
        __sls__: t
        __env__: base
        __id__: z
        require:
        - y
        fun: nop
        order: 107.0001
      - state: test
        name: n1
        __sls__: t
        __env__: base
        __id__: z
        require:
        - y
        fun: nop
        order: 107.0002
      - state: test
        name: x
        __sls__: t
        __env__: base
        __id__: x
        order: 1000106
        require:
        - v
        fun: nop
- name: graph-rewrites-watch-and-marks-prereq
  about: The low state has require for a watch that the module cannot react to, and lists a state twice if it has a trial.
  run: call state.show_lowstate
  only: 3006 3008
  files:
    salt/top.sls: 'base: {"*": [t]}'
  sls: |
    stop: {cmd.run: [prereq: [file: /f]]}
    /f: {file.absent: [require: [first], watch: [cmd: fetch], watch_any: [first]]}
    fetch: {cmd.run: [watch: [first]]}
    first: {test.nop: [prereq_in: [test: before]]}
    before: test.nop
  want:
    '3006':
      data:
      - state: cmd
        name: stop
        __sls__: t
        __env__: base
        __id__: stop
        prereq:
        - file: /f
        order: 10000
        fun: run
      - state: file
        name: /f
        __sls__: t
        __env__: base
        __id__: /f
        require:
        - first
        watch:
        - cmd: fetch
        watch_any:
        - first
        order: 10001
        prerequired:
        - cmd: stop
        fun: absent
      - state: cmd
        name: fetch
        __sls__: t
        __env__: base
        __id__: fetch
        watch:
        - first
        order: 10002
        fun: run
      - state: test
        name: first
        __sls__: t
        __env__: base
        __id__: first
        prereq_in:
        - test: before
        order: 10003
        prerequired:
        - test: before
        fun: nop
      - state: test
        name: before
        __sls__: t
        __env__: base
        __id__: before
        order: 10004
        prereq:
        - test: first
        fun: nop
    '3008':
      data:
      - state: test
        name: first
        __sls__: t
        __env__: base
        __id__: first
        prereq_in:
        - test: before
        order: 10003
        fun: nop
        __prereq__: true
      - state: test
        name: before
        __sls__: t
        __env__: base
        __id__: before
        order: 10004
        prereq:
        - test: first
        fun: nop
        __prerequiring__: true
      - state: test
        name: first
        __sls__: t
        __env__: base
        __id__: first
        prereq_in:
        - test: before
        order: 10003
        fun: nop
        __prereq__: true
      - state: cmd
        name: fetch
        __sls__: t
        __env__: base
        __id__: fetch
        watch:
        - first
        order: 10002
        fun: run
      - state: file
        name: /f
        __sls__: t
        __env__: base
        __id__: /f
        require:
        - first
        - cmd: fetch
        order: 10001
        fun: absent
        __prereq__: true
        require_any:
        - first
      - state: cmd
        name: stop
        __sls__: t
        __env__: base
        __id__: stop
        prereq:
        - file: /f
        order: 10000
        fun: run
        __prerequiring__: true
      - state: file
        name: /f
        __sls__: t
        __env__: base
        __id__: /f
        require:
        - first
        - cmd: fetch
        order: 10001
        fun: absent
        __prereq__: true
        require_any:
        - first
- name: chain-of-prereqs
  run: call state.sls t mock=True
  only: 2019.2 3004 3006 3007 3008
  also: 3006.0 3007.14 3008.0
  sls: |
    a: {test.nop: [prereq: [test: b]]}
    b: {test.nop: [prereq: [test: c]]}
    c: test.nop
  want:
    2019.2 3004:
      data:
        test_|-a_|-a_|-nop:
          comment: No changes detected
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 0
          __sls__: t
          changes: {}
        test_|-c_|-c_|-nop:
          comment: Not called, mocked
          name: c
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 2
          __sls__: t
          changes: {}
          __id__: c
        test_|-b_|-b_|-nop:
          comment: No changes detected
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 1
          __sls__: t
          changes: {}
    '3006':
      data:
        test_|-a_|-a_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: No changes detected
          __run_num__: 1
          __sls__: t
          __id__: a
          name: a
        test_|-b_|-b_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: No changes detected
          __run_num__: 2
          __sls__: t
          __id__: b
          name: b
        test_|-c_|-c_|-nop:
          name: c
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 3
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: c
    3007 3006.0 3007.14:
      data:
        test_|-a_|-a_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: No changes detected
          __run_num__: 0
          __sls__: t
          __id__: a
          name: a
        test_|-b_|-b_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: No changes detected
          __run_num__: 1
          __sls__: t
          __id__: b
          name: b
        test_|-c_|-c_|-nop:
          name: c
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 2
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: c
    '3008':
      data:
        test_|-b_|-b_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: No changes detected
          __state_ran__: false
          __run_num__: 0
          __sls__: t
          __id__: b
          name: b
        test_|-a_|-a_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: No changes detected
          __state_ran__: false
          __run_num__: 1
          __sls__: t
          __id__: a
          name: a
        test_|-c_|-c_|-nop:
          name: c
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 2
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: c
    '3008.0':
      data:
        test_|-a_|-a_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: No changes detected
          __state_ran__: false
          __run_num__: 0
          __sls__: t
          __id__: a
          name: a
        test_|-b_|-b_|-nop:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: No changes detected
          __state_ran__: false
          __run_num__: 1
          __sls__: t
          __id__: b
          name: b
        test_|-c_|-c_|-nop:
          name: c
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 2
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: c
- name: missing-requisite-stops-every-file
  run: files t
  only: 3006 3008
  sls: |
    /kept: {file.managed: [contents: x]}
    other: {test.nop: [require: [pkg: absent]]}
  want:
    '3006':
      files:
        /kept: |
          x
    '3008':
      error: 'Referenced state does not exist for requisite [require: (pkg: absent)] in state [other] in SLS [t]'
- name: cycle-of-three-stops-every-file
  run: files t
  only: 3006 3008
  sls: |
    /kept: {file.managed: [contents: x]}
    a: {test.nop: [require: [b]]}
    b: {test.nop: [onchanges: [c]]}
    c: {test.nop: [watch: [a]]}
    d: {test.nop: [require: [a]]}
  want:
    '3006':
      files:
        /kept: |
          x
    '3008':
      error: 'Recursive requisites were found: ({''SLS'': ''t'', ''ID'': ''c''}, ''watch'', {''SLS'': ''t'', ''ID'': ''a''}), ({''SLS'': ''t'', ''ID'': ''b''}, ''onchanges'', {''SLS'': ''t'', ''ID'': ''c''}), ({''SLS'': ''t'', ''ID'': ''a''}, ''require'', {''SLS'': ''t'', ''ID'': ''b''})'
- name: show-sls-leaves-cycles-to-the-graph
  only: 3006 3008
  sls: |
    a: {test.nop: [require: [test: b]]}
    b: {test.nop: [require: [test: a]]}
  want:
    '3006':
      error: A recursive requisite was found, SLS "t" ID "b" ID "a"
    '3008':
      data:
        a:
          test:
          - require:
            - test: b
          - nop
          - order: 10000
          __sls__: t
          __env__: base
        b:
          test:
          - require:
            - test: a
          - nop
          - order: 10001
          __sls__: t
          __env__: base
- name: show-low-sls-of-a-missing-requisite
  run: call state.show_low_sls t
  only: 3006 3008
  sls: 'a: {test.nop: [require: [pkg: absent]]}'
  want:
    '3006':
      data:
      - state: test
        name: a
        __sls__: t
        __env__: base
        __id__: a
        require:
        - pkg: absent
        order: 10000
        fun: nop
    '3008':
      error: 'Referenced state does not exist for requisite [require: (pkg: absent)] in state [a] in SLS [t]'
- name: requisite-on-an-empty-sls
  run: call state.sls t mock=True
  only: 3004 3006 3007 3008
  also: 3006.0 3007.14
  files:
    salt/empty.sls: ""
  sls: |
    include: [empty]
    a: {test.nop: [require: [sls: empty]]}
  want:
    '3004':
      error: '{''test_|-a_|-a_|-nop'': {''changes'': {}, ''result'': False, ''duration'': 0.0, ''start_time'': ''00:00:00.000000'', ''comment'': ''The following requisites were not found:\n require:\n sls: empty\n'', ''__run_num__'': 0, ''__sls__'': ''t''}}'
    '3006':
      data:
        test_|-a_|-a_|-nop:
          name: a
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: a
    3007 3006.0 3007.14:
      error: '{''test_|-a_|-a_|-nop'': {''changes'': {}, ''result'': False, ''duration'': 0.0, ''start_time'': ''00:00:00.000000'', ''comment'': ''The following requisites were not found:\n require:\n sls: empty\n'', ''__run_num__'': 0, ''__sls__'': ''t'', ''__id__'': ''a'', ''nam'
    '3008':
      error: 'Referenced state does not exist for requisite [require: (sls: empty)] in state [a] in SLS [t]'
- name: sls-glob-that-matches-nothing
  run: call state.sls t mock=True
  only: 3006 3008
  sls: 'a: {test.nop: [require: [sls: none*]]}'
  want:
    '3006':
      error: '{''test_|-a_|-a_|-nop'': {''changes'': {}, ''result'': False, ''duration'': 0.0, ''start_time'': ''00:00:00.000000'', ''comment'': ''The following requisites were not found:\n require:\n sls: none*\n'', ''__run_num__'': 0, ''__sls__'': ''t'', ''__id__'': ''a'', ''nam'
    '3008':
      data:
        test_|-a_|-a_|-nop:
          name: a
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: a
- name: sls-glob-reaches-included-files
  run: call state.sls t mock=True
  only: 3007 3008
  files:
    salt/outer.sls: 'include: [inner]'
    salt/inner.sls: 'i: {test.nop: [order: last]}'
  sls: |
    include: [outer]
    a: {test.nop: [require: [sls: out*]]}
  want:
    '3007':
      error: '{''test_|-a_|-a_|-nop'': {''changes'': {}, ''result'': False, ''duration'': 0.0, ''start_time'': ''00:00:00.000000'', ''comment'': ''The following requisites were not found:\n require:\n sls: out*\n'', ''__run_num__'': 0, ''__sls__'': ''t'', ''__id__'': ''a'', ''name'
    '3008':
      data:
        test_|-i_|-i_|-nop:
          name: i
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: inner
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: i
        test_|-a_|-a_|-nop:
          name: a
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 1
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: a
- name: requisite-in-a-modules-place
  only: 3006 3008
  sls: |
    a:
      test.nop: []
      require:
        - test: b
    b: test.nop
  want:
    '3006':
      data:
        a:
          require:
          - test: b
          - order: 10000
          test:
          - nop
          - order: 10001
          __sls__: t
          __env__: base
        b:
          __sls__: t
          __env__: base
          test:
          - nop
          - order: 10002
    '3008':
      error: No function declared in state 'a' in SLS 't'
- name: onfail-that-is-not-a-list
  only: 3006 3008
  sls: 'a: {test.nop: [onfail: {test: b}]}'
  want:
    '3006':
      data:
        a:
          test:
          - onfail:
              test: b
          - nop
          - order: 10000
          __sls__: t
          __env__: base
    '3008':
      error: The onfail statement in state 'a' in SLS 't' needs to be formed as a list
- name: two-targets-in-one-item
  only: 3006 3008
  sls: |
    a: {test.nop: [require: [{test: b, cmd: c}]]}
    b: test.nop
  want:
    '3006':
      data:
        a:
          test:
          - require:
            - test: b
              cmd: c
          - nop
          - order: 10000
          __sls__: t
          __env__: base
        b:
          __sls__: t
          __env__: base
          test:
          - nop
          - order: 10001
    '3008':
      error: 'Requisite declaration OrderedDict({''test'': ''b'', ''cmd'': ''c''}) in state a in SLS t is not formed as a single key dictionary'
- name: target-that-is-a-number
  run: call state.show_low_sls t
  only: 3006 3008
  sls: 'a: {test.nop: [require: [test: 1]]}'
  want:
    '3006':
      data:
      - state: test
        name: a
        __sls__: t
        __env__: base
        __id__: a
        require:
        - test: 1
        order: 10000
        fun: nop
    '3008':
      error: 'Requisite [require: test] in state [a] in SLS [t] must have a string as the value'
- name: no-log-masks-the-comment
  run: call state.sls t mock=True
  only: 3008
  sls: 'a: {test.nop: [no_log: true]}'
  want:
    '3008':
      data:
        test_|-a_|-a_|-nop:
          name: a
          comment: '**********'
          changes: {}
          result: true
          __sls__: t
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: a
- name: extension-adds-a-module
  run: call state.sls t mock=True
  only: 2019.2 3004 3006
  files:
    salt/base.sls: 'a: test.nop'
  sls: |
    include: [base]
    extend: {a: {cmd.run: []}}
  want:
    2019.2 3006:
      data:
        test_|-a_|-a_|-nop:
          comment: Not called, mocked
          name: a
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 0
          __sls__: base
          changes: {}
          __id__: a
        cmd_|-a_|-a_|-run:
          comment: Not called, mocked
          name: a
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 1
          __sls__: base
          changes: {}
          __id__: a
    '3004':
      error: Cannot extend ID 'a' in 'base:t'. It is not part of the high state. This is likely due to a missing include statement or an incorrectly typed ID. Ensure that a state with an ID of 'a' is available in environment 'base' and to SLS 't'
- name: id-exists
  only: 2018.3 2019.2 3006 3008
  files:
    salt/s.sls: |-
      a: test.nop
      b: test.nop
  template: '{{ salt[''state.id_exists''](''a, b'', ''s'') }} {{ salt[''state.id_exists'']([''a'', ''c''], ''s'') }}'
  want:
    '2018.3':
      error: 'SaltRenderError: Jinja error: ''state.id_exists'' KeyError: ''state.id_exists'' ; line 1'
    2019.2 3006 3008:
      text: True False
- name: include-from-a-dynamic-environment
  run: call state.show_sls t saltenv=dev
  only: 2019.2 3004 3006
  config:
    file_roots:
      __env__:
      - salt
  files:
    salt/i.sls: 'i: test.nop'
  sls: 'include: [i]'
  want:
    2019.2 3004:
      error: Nonexistent saltenv 'dev' found in include of 'i' within SLS 'dev:t'
    '3006':
      data:
        i:
          __sls__: i
          __env__: dev
          test:
          - nop
          - order: 10000
- name: sls-of-a-dynamic-environment
  run: call state.show_sls t saltenv=dev
  only: 2019.2 3004 3006
  config:
    file_roots:
      __env__:
      - salt
  sls: '{{ saltenv }}: test.nop'
  want:
    2019.2 3004 3006:
      data:
        dev:
          test:
          - nop
          - order: 10000
          __env__: dev
          __sls__: t
