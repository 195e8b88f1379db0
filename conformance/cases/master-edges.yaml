- name: master-functions-in-pillar
  about: What the salt object of a pillar file knows on a master, whose own ID is not the minion's.
  master:
    id: boss
    site: hq
  grains:
    roles:
    - web
  pillar: |
    ids: {{ opts.id }} {{ opts.get('minion_id') }} {{ salt['config.get']('id') }} {{ salt['grains.get']('id') }} {{ salt['config.option']('id') }}
    glob: {{ salt['match.glob']('web*') }} {{ salt['match.glob']('boss*') }}
    compound: {{ salt['match.compound']('web* and G@roles:web') }} {{ salt['match.compound']('G@roles:web') }}
    list: {{ salt['match.list']('web1.example.com') }} {{ salt['match.pcre']('web.*') }} {{ salt['match.grain']('roles:web') }}
    named: {{ salt['match.glob']('web*', grains.id) }} {{ salt['match.compound']('web*', minion_id=grains.id) }}
    filter: {{ salt['match.filter_by']({'web*': 'a', 'boss*': 'b'}) }} {{ salt['match.filter_by']({'web*': 'a', 'boss*': 'b'}, minion_id=grains.id) }}
    kinds: "{{ [opts.site, opts.renderer, opts.id, opts.state_top, salt['config.get']('site'), grains.id, grains.saltversion, grains.saltversioninfo, saltenv, sls] }}"
    roots: {{ opts.file_roots|list|join }} {{ opts.pillar_roots|list|join }} {{ 'pillar' in opts }} {{ salt['pillar.get']('ids', 'none') }} {{ pillar|length }}
    files: {{ salt['cp.list_master']()|join(',') }}
    paths: {{ tplfile }} {{ tpldir }} {{ tplpath.split('/')[-2:]|join('/') }}
  template: |
    {% for key, v in pillar|dictsort %}{{ key }}: {{ v }}
    {% endfor -%}
    {{ opts.file_client }} {{ opts.get('local') }} {{ opts.file_roots.base }} {{ opts.pillar_roots.base }} {{ [opts.renderer, opts.state_top] }}
  want:
    '2017.7':
      text: |
        compound: True True
        files: t.jinja
        filter: a a
        glob: True False
        ids: web1.example.com None boss web1.example.com boss
        kinds: ['hq', 'yaml_jinja', 'web1.example.com', u'salt://top.sls', 'hq', 'web1.example.com', '2017.7.8', [2017, 7, 8, 0], u'base', u'data']
        list: True True True
        named: True True
        paths: . pillar/data.sls
        roots: base base False none 0
        remote False ['/srv/salt', '/srv/spm/salt'] ['/srv/pillar', '/srv/spm/pillar'] ['yaml_jinja', 'top.sls']
    '2018.3':
      text: |
        compound: True True
        files: t.jinja
        filter: a a
        glob: True False
        ids: web1.example.com None boss web1.example.com boss
        kinds: [u'hq', u'yaml_jinja', 'web1.example.com', u'salt://top.sls', u'hq', 'web1.example.com', '2018.3.5', [2018, 3, 5, 0], u'base', u'data']
        list: True True True
        named: True True
        paths: . pillar/data.sls
        roots: base base False none 0
        remote False [u'/srv/salt', u'/srv/spm/salt'] [u'/srv/pillar', u'/srv/spm/pillar'] [u'yaml_jinja', u'top.sls']
    '2019.2':
      text: |
        compound: False True
        files: t.jinja
        filter: b a
        glob: False True
        ids: web1.example.com web1.example.com boss web1.example.com boss
        kinds: [u'hq', u'jinja|yaml', 'web1.example.com', u'salt://top.sls', u'hq', 'web1.example.com', '2019.2.8', [2019, 2, 8, 0], u'base', u'data']
        list: False False True
        named: False True
        paths: . pillar/data.sls
        roots: base base False none 0
        remote False [u'/srv/salt', u'/srv/spm/salt'] [u'/srv/pillar', u'/srv/spm/pillar'] [u'jinja|yaml', u'top.sls']
    '3004':
      text: |
        compound: False True
        files: t.jinja
        filter: b a
        glob: False True
        ids: web1.example.com web1.example.com boss web1.example.com boss
        kinds: ['hq', 'jinja|yaml', 'web1.example.com', 'salt://top.sls', 'hq', 'web1.example.com', '3004.2', [3004, 2], 'base', 'data']
        list: False False True
        named: True True
        paths: . pillar/data.sls
        roots: base base False none 0
        remote False ['/srv/salt', '/srv/spm/salt'] ['/srv/pillar', '/srv/spm/pillar'] ['jinja|yaml', 'top.sls']
    '3006':
      text: |
        compound: False True
        files: t.jinja
        filter: b a
        glob: False True
        ids: web1.example.com web1.example.com boss web1.example.com boss
        kinds: ['hq', 'jinja|yaml', 'web1.example.com', 'salt://top.sls', 'hq', 'web1.example.com', '3006.27', [3006, 27], 'base', 'data']
        list: False False True
        named: True True
        paths: data.sls . pillar/data.sls
        roots: base base False none 0
        remote False ['/srv/salt', '/srv/spm/salt'] ['/srv/pillar', '/srv/spm/pillar'] ['jinja|yaml', 'top.sls']
    '3007':
      text: |
        compound: False True
        files: t.jinja
        filter: b a
        glob: False True
        ids: web1.example.com web1.example.com boss web1.example.com boss
        kinds: ['hq', 'jinja|yaml', 'web1.example.com', 'salt://top.sls', 'hq', 'web1.example.com', '3007.1', [3007, 1], 'base', 'data']
        list: False False True
        named: True True
        paths: data.sls . pillar/data.sls
        roots: base base False none 0
        remote False ['/srv/salt', '/srv/spm/salt'] ['/srv/pillar', '/srv/spm/pillar'] ['jinja|yaml', 'top.sls']
    '3008':
      text: |
        compound: False True
        files: t.jinja
        filter: b a
        glob: False True
        ids: web1.example.com web1.example.com boss web1.example.com boss
        kinds: ['hq', 'jinja|yaml', 'web1.example.com', 'salt://top.sls', 'hq', 'web1.example.com', '3008.2', [3008, 2], 'base', 'data']
        list: False False True
        named: True True
        paths: data.sls . pillar/data.sls
        roots: base base False none 0
        remote False ['/srv/salt', '/srv/spm/salt'] ['/srv/pillar', '/srv/spm/pillar'] ['jinja|yaml', 'top.sls']
- name: pillar-override-goes-by-the-master
  about: Pillar from the command line travels to the master and back.
  master: {}
  pillar: |
    a: {z: 1, b: [x]}
  sls: |
    seen:
      test.nop:
        - text: "{{ pillar.a }} {{ [pillar.c] }}"
  run: 'call state.show_sls t ''pillar={"a": {"k": "v"}, "c": "d"}'''
  want:
    2017.7 3004 3006 3007 3008:
      data:
        seen:
          test:
          - text: '{''k'': ''v'', ''z'': 1, ''b'': [''x'']} [''d'']'
          - nop
          - order: 10000
          __env__: base
          __sls__: t
    2018.3 2019.2:
      data:
        seen:
          test:
          - text: '{''k'': u''v'', ''z'': 1, ''b'': [''x'']} [u''d'']'
          - nop
          - order: 10000
          __env__: base
          __sls__: t
- name: wire-sets-dates-and-binary
  about: Sets become lists, and bytes that are not UTF-8 stay bytes.
  master: {}
  pillar: |
    blob: !!binary /9j/4A==
    one: !!set {a: ~}
    low: -9223372036854775808
    high: 9223372036854775808
    nested: {1: a, 2.5: b, ~: c}
    stamp: !!timestamp 2031-05-17 02:30:00
  template: |
    {{ [pillar.blob, pillar.one, pillar.low, pillar.high, pillar.nested, pillar.stamp] }}
  only: 2017.7 2018.3 3004 3006 3007 3008
  want:
    '2017.7':
      text: |
        [Undefined, Undefined, Undefined, Undefined, Undefined, Undefined]
    '2018.3':
      text: |
        ['\xff\xd8\xff\xe0', ['a'], -9223372036854775808, 9223372036854775808L, {2.5: 'b', 1: 'a', None: 'c'}, '2031-05-17 02:30:00']
    3004 3006 3007 3008:
      text: |
        [b'\xff\xd8\xff\xe0', ['a'], -9223372036854775808, 9223372036854775808, {1: 'a', 2.5: 'b', None: 'c'}, '2031-05-17 02:30:00']
- name: wire-negative-too-big
  about: An integer below 64 bits.
  master: {}
  pillar: |
    low: -9223372036854775809
    high: 18446744073709551615
    small: 5
  template: |
    {{ [pillar.low, pillar.high, pillar.small] }}
  want:
    '2017.7':
      text: |
        ['-9223372036854775809', '18446744073709551615', 5]
    2018.3 2019.2:
      text: |
        ['-9223372036854775809', 18446744073709551615L, 5]
    3004 3006 3007 3008:
      text: |
        ['-9223372036854775809', 18446744073709551615, 5]
- name: wire-non-ascii-in-functions
  about: Non-ASCII pillar that a state reads without printing it.
  master: {}
  pillar: |
    office: Malmö
    nested: {city: Malmö}
  sls: |
    /tmp/out/a: {file.managed: [contents_pillar: office]}
    /tmp/out/b: {file.serialize: [dataset_pillar: nested, formatter: json]}
    /tmp/out/c: {file.managed: [contents: {{ pillar.office|json }}]}
    /tmp/out/d: {file.managed: [contents: {{ salt['pillar.get']('office')|length }} long]}
  run: files t
  only: 2018.3 2019.2 3004 3006 3007 3008
  want:
    2018.3 2019.2:
      files:
        /tmp/out/a: |
          Malmö
        /tmp/out/c: |
          Malmö
        /tmp/out/d: |
          6 long
      failed:
        file_|-/tmp/out/b_|-/tmp/out/b_|-serialize: 'An exception occurred in this state: SerializationError: ''ascii'' codec can''t decode byte 0xc3 in position 5: ordinal not in range(128)'
    3004 3006 3007:
      files:
        /tmp/out/a: |
          Malmö
        /tmp/out/b: |
          {
            "city": "Malmö"
          }
        /tmp/out/c: |
          Malmö
        /tmp/out/d: |
          5 long
    '3008':
      files:
        /tmp/out/a: |
          Malmö
        /tmp/out/b: |
          {
            "city": "**********"
          }
        /tmp/out/c: |
          Malmö
        /tmp/out/d: |
          5 long
- name: options-in-a-state-run
  about: The options that an SLS sees once the master has handed over its own.
  master: {}
  pillar: |
    a: {z: 1, b: [x]}
  sls: |
    /tmp/out/seen:
      file.managed:
        - contents: |
            {{ opts.file_roots|json }} {{ [opts.renderer, opts.state_top, opts.failhard, opts.nodegroups|length, opts.default_top] }}
            {{ [saltenv, sls, tpldir, slspath] }} {{ salt['config.get']('file_roots')|json }}
            {{ pillar.a }} {{ salt['pillar.get']('a') }} {{ salt['pillar.items']() }} {{ pillar.a.b }}
            {{ pillar.a|yaml }} {{ pillar.a|pprint }} {{ pillar.a ~ '' }} {{ pillar.a.b|yaml }} {{ pillar.a|json }} {{ salt['cp.list_master']() }}
            {{ pillar.a is mapping }} {{ pillar.a.copy() }} {{ salt['cp.list_states']() }} {{ salt['cp.list_master_dirs']() }}
  run: files t
  want:
    '2017.7':
      files:
        /tmp/out/seen: |
          {"base": []} ['yaml_jinja', u'salt://top.sls', False, 0, 'base']
          [u'base', u't', u'.', u''] {"base": []}
          {'z': 1, 'b': ['x']} {'z': 1, 'b': ['x']} {'a': {'z': 1, 'b': ['x']}} ['x']
          {b: [x], z: 1} {'b': ['x'], 'z': 1} {'z': 1, 'b': ['x']} [x] {"b": ["x"], "z": 1} [u't.sls']
          True {'z': 1, 'b': ['x']} [u't'] []
    '2018.3':
      files:
        /tmp/out/seen: |
          {"base": []} [u'yaml_jinja', u'salt://top.sls', False, 0, u'base']
          [u'base', u't', u'.', u''] {"base": []}
          {'z': 1, 'b': ['x']} {'z': 1, 'b': ['x']} {'a': {'z': 1, 'b': ['x']}} ['x']
          {b: [x], z: 1} {'b': ['x'], 'z': 1} {'z': 1, 'b': ['x']} [x] {"b": ["x"], "z": 1} [u't.sls']
          True {'z': 1, 'b': ['x']} [u't'] []
    '2019.2':
      files:
        /tmp/out/seen: |
          {"base": []} [u'jinja|yaml', u'salt://top.sls', False, 0, u'base']
          [u'base', u't', u'.', u''] {"base": []}
          {'z': 1, 'b': ['x']} {'z': 1, 'b': ['x']} {'a': {'z': 1, 'b': ['x']}} ['x']
          {b: [x], z: 1} {'b': ['x'], 'z': 1} {'z': 1, 'b': ['x']} [x] {"b": ["x"], "z": 1} [u't.sls']
          True {'z': 1, 'b': ['x']} [u't'] []
    3004 3006 3007:
      files:
        /tmp/out/seen: |
          {"base": []} ['jinja|yaml', 'salt://top.sls', False, 0, 'base']
          ['base', 't', '.', ''] {"base": []}
          {'z': 1, 'b': ['x']} {'z': 1, 'b': ['x']} {'a': {'z': 1, 'b': ['x']}} ['x']
          {b: [x], z: 1} {'b': ['x'], 'z': 1} {'z': 1, 'b': ['x']} [x] {"b": ["x"], "z": 1} ['t.sls']
          True {'z': 1, 'b': ['x']} ['t'] []
    '3008':
      files:
        /tmp/out/seen: |
          {"base": []} ['jinja|yaml', 'salt://top.sls', False, 0, 'base']
          ['base', 't', '.', ''] {"base": []}
          {'z': 1, 'b': ['x']} {'z': 1, 'b': ['x']} {'a': {'z': 1, 'b': ['x']}} ['x']
          {b: [x], z: 1} {'z': 1, 'b': ['x']} {'z': 1, 'b': ['x']} [x] {"b": ["x"], "z": 1} ['t.sls']
          True {'z': 1, 'b': ['x']} ['t'] []
- name: stack-is-plain-jinja
  about: A stack file loses its last line end, has none of Salt's own filters, and does not hand `stack` to what it imports.
  master:
    ext_pillar:
    - stack: $ROOT/stack/stack.cfg
    - stack:
      - $ROOT/stack/absent.cfg
      - $ROOT/stack/second.cfg
    - file_tree:
        root_dir: $ROOT/tree
        keep_newline: true
  files:
    stack/stack.cfg: |
      a.yml
      sub/*.y?l
    stack/second.cfg: |
      - {{ 'c' }}.yml
    stack/m.j2: |
      {% set seen = [stack is defined, pillar is defined, tpldir is defined] %}
    stack/a.yml: |
      {% from './m.j2' import seen %}
      seen: {{ seen }}
      when: 2031-05-17T02:30:00
      mode: 0644
      id: {{ __opts__.id == minion_id }}
      printed: "{{ {'k': none} }} {{ __grains__.osrelease_info }} {{ [minion_id, pillarenv, __stack__.cfg_path is defined] }}"
      found: {{ __stack__.traverse(__grains__, 'no:such', 'fallback') }}
      text: |
        last line
    stack/sub/b.yml: |
      order: {z: 1, a: 2, m: 3}
    stack/sub/.hidden.yml: 'hidden: 1'
    stack/sub/deeper/d.yml: 'deeper: 1'
    stack/c.yml: |
      order: {b: 4}
    tree/hosts/web1.example.com/kept: |
      line
  template: |
    {% for key, v in pillar|dictsort %}{{ key }}: {{ [v] }}
    {% endfor %}
  want:
    '2017.7':
      text: |+
        found: ['fallback']
        id: [False]
        kept: ['line\n']
        mode: [420]
        order: [{'a': 2, 'b': 4, 'm': 3, 'z': 1}]
        printed: ["{'k': None} [16, 4] ['web1.example.com', Undefined, False]"]
        seen: [[False, True, False]]
        text: ['last line']
        when: ['\xb820310517T02:30:00.000000']

    2018.3 2019.2:
      text: |+
        found: ['fallback']
        id: [False]
        kept: ['line\n']
        mode: [644]
        order: [{'a': 2, 'b': 4, 'm': 3, 'z': 1}]
        printed: ["{'k': None} [16, 4] ['web1.example.com', Undefined, True]"]
        seen: [[False, True, False]]
        text: ['last line']
        when: ['2031-05-17T02:30:00']

    '3004':
      text: |+
        found: ['fallback']
        id: [False]
        kept: ['line\n']
        mode: [644]
        order: [{'z': 1, 'a': 2, 'm': 3, 'b': 4}]
        printed: ["{'k': None} [16, 4] ['web1.example.com', Undefined, True]"]
        seen: [[False, True, False]]
        text: ['last line']
        when: ['2031-05-17T02:30:00']

    3006 3007 3008:
      text: |+
        found: ['fallback']
        id: [False]
        kept: ['line\n']
        mode: [644]
        order: [{'z': 1, 'a': 2, 'm': 3, 'b': 4}]
        printed: ["{'k': None} [16, 4] ['web1.example.com', None, True]"]
        seen: [[False, True, False]]
        text: ['last line']
        when: ['2031-05-17T02:30:00']

- name: stack-lacks-salt-filters
  about: Salt's filters other than the serializers are unknown to a stack file, whose failure leaves the rest of the pillar.
  master:
    ext_pillar:
    - stack: $ROOT/stack/stack.cfg
    - stack:
      - $ROOT/stack/absent.cfg
      - $ROOT/stack/second.cfg
    - file_tree:
        root_dir: $ROOT/tree
        keep_newline: true
  pillar: 'own: 1'
  files:
    stack/stack.cfg: a.yml
    stack/a.yml: 'a: {{ ''x''|md5 }}'
  template: |
    {{ pillar|list|sort|join(' ') }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008:
      text: |
        _errors own
