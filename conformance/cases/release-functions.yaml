- name: masked-pillar-items
  run: call pillar.items unmask=False
  only: 3008
  also: 3008.0
  pillar: 'a: {text: s, empty: "", n: 1, on: true, list: [x, 2, {k: v}], none: null}'
  want:
    3008 3008.0:
      data:
        a:
          text: '**********'
          empty: ""
          n: 1
          'true': true
          list:
          - '**********'
          - 2
          - k: '**********'
          none: null
- name: masked-default-and-merge
  run: 'call pillar.fetch a default="{d: e}" merge=True'
  only: 3007 3008
  pillar: 'a: {b: c}'
  want:
    '3007':
      data:
        d: e
        b: c
    '3008':
      data:
        d: '**********'
        b: '**********'
- name: items-of-named-keys-forgets-unmask
  run: call pillar.items a unmask=True
  only: 3006 3007 3008
  also: 3007.0
  pillar: 'a: s'
  want:
    3006 3007.0:
      data:
        a: s
    '3007':
      error: 'TypeError: items() got an unexpected keyword argument ''unmask'''
    '3008':
      data:
        a: '**********'
- name: get-from-another-environment-stays-masked
  run: call pillar.get a pillarenv=base unmask=True
  only: 3008
  pillar: 'a: s'
  want:
    '3008':
      data: '**********'
- name: raw-is-not-masked
  run: call pillar.raw
  only: 3008
  pillar: 'a: s'
  want:
    '3008':
      data:
        a: s
- name: a-template-can-ask-for-masks
  only: 3008
  also: 3008.0
  pillar: 'a: {b: s}'
  template: |
    {{ salt['pillar.get']('a:b') }} {{ salt['pillar.get']('a', unmask=False) }} {{ salt['pillar.item']('a:b', unmask=False) }}
    {{ salt['pillar.items']('a:b', unmask=False) }} {{ salt['pillar.get']('a:b', pillarenv='base') }}
  want:
    3008 3008.0:
      text: |
        s {'b': '**********'} {'a:b': '**********'}
        {'a:b': 's'} s
- name: unmask-on-every-function
  only: 3008
  also: 3008.0
  pillar: 'a: {b: s}'
  template: |
    {{ salt['pillar.raw']('a', unmask=False) }} {{ salt['pillar.ls'](unmask=True) }} {{ salt['pillar.keys']('a', unmask=True) }}
    {{ salt['pillar.obfuscate'](unmask=False) }}
  want:
    '3008':
      text: |
        {'b': '**********'} ['a'] ['b']
        {'a': {'b': '<str>'}}
    '3008.0':
      error: 'SaltRenderError: Jinja error: raw() got an unexpected keyword argument ''unmask'' TypeError: raw() got an unexpected keyword argument ''unmask'' ; line 1'
- name: dataset-pillar-is-masked
  run: files t
  only: 3006 3008
  also: 3008.0
  pillar: 'a: {z: s, port: 80, list: [x]}'
  sls: |
    /masked: {file.serialize: [dataset_pillar: a, serializer: yaml]}
    /number: {file.serialize: [dataset_pillar: 'a:port', serializer: json]}
    /printed: {file.serialize: [dataset: {{ salt['pillar.get']('a')|json }}, serializer: json]}
    /contents: {file.managed: [contents_pillar: 'a:z']}
  want:
    '3006':
      files:
        /contents: |
          s
        /masked: |
          list:
          - x
          port: 80
          z: s
        /number: |
          80
        /printed: |
          {
            "list": [
              "x"
            ],
            "port": 80,
            "z": "s"
          }
    3008 3008.0:
      files:
        /contents: |
          s
        /masked: |
          list:
          - '**********'
          port: 80
          z: '**********'
        /number: |
          80
        /printed: |
          {
            "list": [
              "x"
            ],
            "port": 80,
            "z": "s"
          }
- name: pillar-options-by-name
  only: 3004 3006 3007
  also: 3007.0
  pillar: 'a: 1'
  template: '{{ salt[''pillar.item''](''b'', default=none) }} {{ salt[''pillar.items''](''a'', other=1) }}'
  want:
    3004 3006 3007.0:
      text: '{''b'': None} {''a'': 1}'
    '3007':
      error: 'SaltRenderError: Jinja error: items() got an unexpected keyword argument ''other'' TypeError: items() got an unexpected keyword argument ''other'' ; line 1'
- name: obfuscate-with-options
  run: 'call pillar.obfuscate pillar="{b: 1}"'
  only: 3004 3006
  pillar: 'a: s'
  want:
    '3004':
      error: 'TypeError: obfuscate() got an unexpected keyword argument ''pillar'''
    '3006':
      data:
        a: <str>
        b: <int>
- name: import-functions
  only: 2019.2 3004 3006 3007 3008 safe
  files:
    salt/f/d.yaml: |
      z: {{ grains.os }}
      a: [1, 1.5, 2020-01-02, {k: null}]
    salt/f/d.json: '{"b": "é", "a": true}'
    salt/f/map.jinja: '{% import_yaml tpldir ~ ''/d.yaml'' as d %}{% set m = {''d'': d, ''n'': pillar.n, ''t'': (1, 2)} %}'
  pillar: 'n: 3'
  template: |
    {{ salt['jinja.import_yaml']('f/d.yaml') }}
    {{ salt['jinja.import_json']('f/d.json') }}
    {{ salt['jinja.load_map']('f/map.jinja', 'm') }}
  want:
    '2019.2':
      error: 'SaltRenderError: Jinja error: ''jinja.import_yaml'' KeyError: ''jinja.import_yaml'' ; line 1'
    3004 3006 3007 3008:
      text: |
        {'z': 'Ubuntu', 'a': [1, 1.5, '2020-01-02', {'k': None}]}
        {'b': 'é', 'a': True}
        {'d': {'z': 'Ubuntu', 'a': [1, 1.5, '2020-01-02', {'k': None}]}, 'n': 3, 't': [1, 2]}
    safe:
      text: |
        {"z": "Ubuntu", "a": [1, 1.5, "2020-01-02", {"k": null}]}
        {"b": "é", "a": true}
        {"d": {"z": "Ubuntu", "a": [1, 1.5, "2020-01-02", {"k": null}]}, "n": 3, "t": [1, 2]}
- name: load-map-from-the-command-line
  run: call jinja.load_map map.jinja m
  only: 3004 3008
  files:
    salt/map.jinja: '{% set m = {''a'': salt[''pillar.get''](''a''), ''big'': 1e20, ''tag'': ''<b>''} %}'
  pillar: 'a: s'
  want:
    3004 3008:
      data:
        a: s
        big: 1e+20
        tag: <b>
- name: import-yaml-of-a-missing-file
  run: call jinja.import_yaml absent.yaml
  only: 3006
  want:
    '3006':
      error: 'SaltRenderError: Jinja error: absent.yaml'
- name: import-by-absolute-path
  only: 2017.7 3008
  files:
    salt/d.yaml: 'a: 1'
  template: '{% import_yaml ''/d.yaml'' as d %}'
  want:
    2017.7 3008:
      error: 'SaltRenderError: Jinja error: /d.yaml'
- name: hash-of-a-file-in-the-roots
  files:
    salt/f.txt: |
      text
  template: '{{ salt[''cp.hash_file''](''salt://f.txt'') }} [{{ salt[''cp.hash_file''](''salt://absent'') }}]'
  want:
    '2017.7':
      text: '{''hsum'': ''b9e68e1bea3e5b19ca6b2f98b73a54b73daafaa250484902e09982e07a12e733'', ''hash_type'': ''sha256''} []'
    2018.3 2019.2:
      text: '{u''hsum'': ''b9e68e1bea3e5b19ca6b2f98b73a54b73daafaa250484902e09982e07a12e733'', u''hash_type'': u''sha256''} []'
    3004 3006 3007 3008:
      text: '{''hash_type'': ''sha256'', ''hsum'': ''b9e68e1bea3e5b19ca6b2f98b73a54b73daafaa250484902e09982e07a12e733''} []'
    safe:
      text: '{"hash_type": "sha256", "hsum": "b9e68e1bea3e5b19ca6b2f98b73a54b73daafaa250484902e09982e07a12e733"} []'
- name: random-functions-without-chance
  template: |
    {{ salt['random.seed'](60) }} {{ salt['random.seed']() }} {{ salt['random.seed'](1000, 'other') }} {{ salt['random.seed'](1000, -7) }}
    {{ [salt['random.hash']('a', 'md5'), salt['random.hash']('a')[:8]] }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        12 2 250 323
        ['0cc175b9c0f1b6a831c399e269772661', '1f40fc92']
    3004 3006 3007 3008 safe:
      text: |
        31 7 775 331
        ['0cc175b9c0f1b6a831c399e269772661', '1f40fc92']
- name: random-seed-of-an-empty-range
  only: 3006
  template: '{{ salt[''random.seed''](0) }}'
  want:
    '3006':
      error: 'SaltRenderError: Jinja error: empty range for randrange() ValueError: empty range for randrange() ; line 1'
- name: match-with-another-id
  only: 2018.3 2019.2 3004
  template: |
    {{ salt['match.glob']('db*', 'db1') }} {{ salt['match.list']('db1', 'db1') }} {{ salt['match.pcre']('db', 'db1') }}
    {{ salt['match.compound']('db*', 'db1') }} {{ salt['match.compound']('web*', '') }}
    {{ salt['match.filter_by']({'x': 1, 'other': 2}, 'glob', none, default='other') }}
  want:
    '2018.3':
      text: |
        True True True
        True False
        2
    '2019.2':
      text: |
        False False False
        True False
        2
    '3004':
      text: |
        True True True
        True True
        2
- name: resource-targets
  only: 3007 3008
  template: '{{ salt[''match.compound''](''M@web1.example.com'') }} {{ salt[''match.compound''](''M@web*'') }} {{ salt[''match.compound''](''not T@vm'') }}'
  want:
    '3007':
      text: False False True
    '3008':
      text: True False True
- name: pillar-target-in-a-pillar-top
  run: call pillar.raw
  only: 2019.2 3004 3006 3008
  files:
    pillar/top.sls: 'base: {"*": [a], "I@k:v": [b]}'
    pillar/a.sls: 'k: v'
    pillar/b.sls: 'b: 1'
  want:
    '2019.2':
      error: 'KeyError: u''pillar'''
    '3004':
      error: 'UnboundLocalError: local variable ''pillar'' referenced before assignment'
    '3006':
      error: 'UnboundLocalError: cannot access local variable ''pillar'' where it is not associated with a value'
    '3008':
      data:
        k: v
- name: pillar-target-when-pillar-is-compiled-again
  run: call pillar.items unmask=True
  only: 3008
  files:
    pillar/top.sls: 'base: {"*": [a], "I@k:v": [b]}'
    pillar/a.sls: 'k: v'
    pillar/b.sls: 'b: {{ pillar.get(''k'') }} {{ salt[''pillar.get''](''k'') }} {{ salt[''match.pillar''](''k:v'') }}'
  want:
    '3008':
      data:
        k: v
        b: v v True
- name: pillar-includes-by-glob-and-dot
  run: call pillar.raw
  only: 2019.2
  pillar: 'include: [p.*, .top_level, absent]'
  files:
    pillar/p/a.sls: |-
      include: [.b]
      a: 1
    pillar/p/b.sls: 'b: 1'
    pillar/top_level.sls: 'c: 1'
  want:
    '2019.2':
      data:
        a: 1
        c: 1
        b: 1
- name: pillar-env-order
  run: call pillar.raw
  only: 3004 3006 3008
  config:
    pillar_roots:
      base:
      - pillar
      dev:
      - dev
      qa:
      - qa
    env_order:
    - qa
    - absent
    - base
  files:
    pillar/top.sls: '{base: {"*": [p]}, dev: {"*": [p]}, qa: {"*": [p]}}'
    pillar/p.sls: '{all: base, two: base}'
    dev/p.sls: '{all: dev}'
    qa/p.sls: '{all: qa, two: qa}'
  want:
    '3004':
      data:
        all: qa
        two: qa
    3006 3008:
      data:
        all: dev
        two: base
- name: pillar-strategy-none-by-release
  run: call pillar.raw
  only: 2019.2 3004 3006
  config:
    pillar_source_merging_strategy: none
  pillar: 'a: 1'
  want:
    2019.2 3006:
      data:
        a: 1
    '3004':
      error: 'Rendering Primary Top file failed, render error: unsupported operand type(s) for &=: ''list'' and ''set'''
- name: pillar-opts-and-grains
  only: 3007 3008
  config:
    pillar_opts: true
  pillar: 'a: 1'
  template: '{{ ''grains'' in pillar.master }} {{ ''pillar'' in pillar.master }} {{ pillar.master.saltversion }}'
  want:
    '3007':
      text: False False 3007.1
    '3008':
      text: True False 3008.2
- name: fixed-sls-variables-by-option
  only: 2019.2 3004
  config:
    features:
      enable_slsvars_fixes: true
  sls: 'a: {test.nop: [name: "{{ tplfile }}|{{ tpldir }}|{{ slspath }}"]}'
  live: true
  want:
    '2019.2':
      data:
        a:
          test:
          - name: '|.|'
          - nop
          - order: 10000
          __env__: base
          __sls__: t
    '3004':
      data:
        a:
          test:
          - name: t.sls|.|
          - nop
          - order: 10000
          __sls__: t
          __env__: base
- name: given-path-variables
  only: 3004 3006 3007 3008
  also: 3006.0 3007.14 3008.0
  template: '{{ salt[''slsutil.renderer''](string=''{{ tpldir }} {{ slspath }} {{ tplfile }}'', default_renderer=''jinja'', tpldir=''mine'', slspath=''own'') }}'
  want:
    '3004':
      text: '.  '
    3006 3008:
      text: 'mine own :string:'
    3007 3006.0 3007.14 3008.0:
      text: '.  :string:'
- name: sls-name-that-is-not-the-files
  only: 3007 3008
  template: '{{ salt[''slsutil.renderer''](string=''{{ tpldir }} {{ tplfile }} {{ slspath is defined }}'', default_renderer=''jinja'', sls=''a/b.c'') }}'
  want:
    '3007':
      text: '. :string: True'
    '3008':
      text: a a/b.c False
- name: path-and-string-to-render
  only: 3004 3006
  also: 3006.0
  files:
    salt/a.yaml: 'a: 1'
  template: '{{ salt[''slsutil.renderer''](''salt://a.yaml'', ''b: 1'').a }}'
  want:
    3004 3006.0:
      text: '1'
    '3006':
      error: 'SaltRenderError: Problem running salt function in Jinja template: Must not pass both path and string; line 1'
- name: slash-after-the-scheme
  run: files t
  only: 3006 3007 3008
  also: 3006.0 3007.14 3008.0
  files:
    salt/x.txt: hi
  sls: |
    /one: {file.managed: [source: 'salt://{{ slspath }}/x.txt']}
    /plain: {file.managed: [source: salt://x.txt]}
  want:
    3006 3007.14 3008.0:
      files:
        /plain: hi
      failed:
        /one: 'Unable to manage file: Source file salt:///x.txt not found in saltenv ''base'''
    3007 3008 3006.0:
      files:
        /one: hi
        /plain: hi
- name: template-shares-options-with-functions
  only: 3004 3006 3007
  also: 3006.0 3007.14
  config:
    c:
      a: 1
  template: '{% do opts.update(z=1) %}{% do salt[''config.get''](''c'').update(b=2) %}{{ salt[''config.get''](''z'') }}|{{ opts.c|length }}'
  want:
    '3004':
      text: '|2'
    3006 3007.14:
      text: 1|2
    3007 3006.0:
      text: '|1'
- name: sls-changes-pillar-in-place
  run: files t
  only: 2019.2 3004 3006 3008
  pillar: '{a: {x: 1}, b: {x: 1}, c: {x: 1}, l: [1]}'
  files:
    salt/f.jinja: '{{ pillar.a|length }} {{ pillar.b|length }} {{ pillar.l|length }} {{ ''top'' in pillar }} {{ salt[''pillar.get''](''a'')|length }} {{ salt[''pillar.get''](''b'')|length }} {{ opts.pillar.a|length }}'
  sls: |
    {% do pillar.a.update(y=2) %}{% do salt['pillar.get']('b').update(y=2) %}{% do pillar.l.append(2) %}{% do pillar.update(top=1) %}
    {% do salt['config.get']('c').update(y=2) %}
    /seen: {file.managed: [contents: "{{ pillar.b|length }} {{ salt['pillar.get']('a')|length }} {{ salt['pillar.get']('l')|length }} {{ salt['pillar.get']('top') }} {{ pillar.c|length }} {{ salt['pillar.get']('c')|length }}"]}
    /later: {file.managed: [source: "salt://f.jinja", template: jinja]}
  want:
    '2019.2':
      files:
        /later: 2 2 2 True 2 2 2
        /seen: |
          2 2 2 1 2 2
    3004 3006 3008:
      files:
        /later: 1 2 1 False 1 2 1
        /seen: |
          1 1 1  1 2
- name: whole-pillar-and-grains-as-values
  run: files t
  only: 2019.2 3004 3006 3008
  pillar: '{a: {x: [1]}}'
  files:
    salt/f.jinja: '{{ pillar }} {{ pillar|json }} {{ pillar|yaml }} {{ salt[''pillar.raw'']() }} {{ pillar.copy() }} {{ pillar is mapping }} {{ opts.file_ignore_glob|yaml }} {{ grains.ipv4|yaml }} {{ salt[''config.get''](''ipv4'')|yaml }}'
  sls: |
    /sls: {file.managed: [contents: {{ [pillar|yaml, pillar|json, grains.ipv4|yaml, (grains|yaml)[:1], salt['pillar.items']()|yaml]|join(' ')|json }}]}
    /later: {file.managed: [source: "salt://f.jinja", template: jinja]}
  want:
    '2019.2':
      files:
        /later: '{u''a'': {u''x'': [1]}} {"a": {"x": [1]}} {a: {x: [1]}} {u''a'': {u''x'': [1]}} {u''a'': {u''x'': [1]}} True [] [127.0.0.1, 192.0.2.10] [127.0.0.1, 192.0.2.10]'
        /sls: |
          {a: {x: [1]}} {"a": {"x": [1]}} [127.0.0.1, 192.0.2.10] { {a: {x: [1]}}
    3004 3006 3008:
      files:
        /later: '{''a'': {''x'': [1]}} {"a": {"x": [1]}} {a: {x: [1]}} {''a'': {''x'': [1]}} {''a'': {''x'': [1]}} True [] [127.0.0.1, 192.0.2.10] [127.0.0.1, 192.0.2.10]'
        /sls: |
          {a: {x: [1]}} {"a": {"x": [1]}} [127.0.0.1, 192.0.2.10] { {a: {x: [1]}}
- name: configured-values-as-yaml
  only: 3004 3006 3008
  config:
    c:
      a:
      - 1
    l:
    - 1
  template: |
    {{ salt['config.get']('c')|yaml }} {{ salt['config.get']('l')|yaml }} {{ opts.c|yaml }} {{ opts.l|json }} {{ salt['config.option']('c') }}
    {{ salt['config.get']('c', merge='recurse') }} {{ salt['slsutil.serialize']('yaml', opts.c) }} {{ salt['slsutil.merge'](opts.c, {'b': 1}) }}
  want:
    3004 3006 3008:
      text: |
        {a: [1]} [1] {a: [1]} [1] {'a': [1]}
        {'a': [1]} a: [1] {'a': [1], 'b': 1}
- name: recurse-merges-folders
  run: files t
  only: 3007 3008
  files:
    salt/a/both: a
    salt/a/dir/f: a
    salt/a/leaf: a
    salt/b/both: b
    salt/b/dir: b
    salt/b/leaf/f: b
    salt/b/own: b
    salt/file: x
  sls: |
    /merged: {file.recurse: [source: [salt://absent, salt://a, salt://b], merge: true]}
    /after-a-file: {file.recurse: [source: [salt://file, salt://b]]}
  want:
    '3007':
      files:
        /merged/both: a
        /merged/dir/f: a
        /merged/leaf: a
      failed:
        /after-a-file: The directory 'file' does not exist on the salt fileserver in saltenv 'base'
    '3008':
      files:
        /after-a-file/both: b
        /after-a-file/dir: b
        /after-a-file/leaf/f: b
        /after-a-file/own: b
        /merged/both: a
        /merged/dir/f: a
        /merged/leaf: a
        /merged/own: b
- name: later-parameters-of-file-managed
  run: files t
  only: 2018.3 2019.2 3004 3006 3007 3008
  files:
    salt/f.jinja: '{{ tmp_dir is defined }} {{ verify_ssl is defined }} {{ use_etag is defined }} {{ keyring is defined }} {{ new_file_diff is defined }} {{ no_log is defined }}'
  sls: '/f: {file.managed: [source: "salt://f.jinja", template: jinja, tmp_dir: "", verify_ssl: true, use_etag: false, keyring: null, new_file_diff: false, no_log: false]}'
  want:
    '2018.3':
      files:
        /f: True True True True True True
    '2019.2':
      files:
        /f: False True True True True True
    '3004':
      files:
        /f: False False True True True True
    '3006':
      files:
        /f: False False False True True True
    '3007':
      files:
        /f: False False False False True True
    '3008':
      files:
        /f: False False False False False False
- name: serializer-options-before-the-serializer-argument
  run: files t
  only: 2018.3 2019.2 3004
  sls: '/f: {file.serialize: [dataset: {a: [1]}, serializer: json, serializer_opts: [indent: 4]]}'
  want:
    2018.3 2019.2:
      files:
        /f: |
          a:
          - 1
    '3004':
      files:
        /f: |
          {
              "a": [
                  1
              ]
          }
- name: printing-a-list-option
  about: 3008 hands out a list option in a proxy, which its own printing cannot copy.
  only: 3006 3008
  config:
    roles:
    - web
  template: '{{ salt[''config.get''](''roles'') }}'
  want:
    '3006':
      text: '[''web'']'
    '3008':
      error: 'SaltRenderError: Jinja error: ListProxy.__init__() missing 2 required positional arguments: ''parent_optsdict'' and ''key'' TypeError: ListProxy.__init__() missing 2 required positional arguments: ''parent_optsdict'' and ''key'' ; line 1'
- name: using-a-list-option
  only: 3006 3008
  config:
    roles:
    - web
    c:
      l:
      - 1
  template: '{{ opts.roles|json }} {{ opts.roles|list }} {{ opts.roles + [''db''] }} {{ opts.roles[:1] }} {{ opts.roles ~ '''' }} {{ opts.c }} {{ opts.c.l }}'
  want:
    3006 3008:
      text: '["web"] [''web''] [''web'', ''db''] [''web''] [''web''] {''l'': [1]} [1]'
- name: pillar-include-with-two-dots
  run: call pillar.raw
  only: 3004 3008
  pillar: 'include: [..p]'
  files:
    pillar/p.sls: 'from{{ sls }}: 1'
  want:
    3004 3008:
      data:
        fromp: 1
- name: hash-file-strings
  about: in Python 2, a hash is unicode once it comes from the file server's cache
  files:
    salt/x.txt: hi
    salt/y.txt: ho
  template: |
    {%- set first, second = salt['cp.hash_file']('salt://x.txt'), salt['cp.hash_file']('salt://x.txt') %}
    {{ first }} {{ [second.hsum, salt['cp.hash_file']('salt://absent')] }}
    {{ [salt['cp.get_file_str']('salt://y.txt'), salt['cp.hash_file']('salt://y.txt').hsum] }}
  want:
    '2017.7':
      text: |2

        {'hsum': '8f434346648f6b96df89dda901c5176b10a6d83961dd3c1ac88b59b2dc327aa4', 'hash_type': 'sha256'} ['8f434346648f6b96df89dda901c5176b10a6d83961dd3c1ac88b59b2dc327aa4', '']
        ['ho', 'a821c62e8104f8519d639b4c0948aece641b143f6601fa145993bb2e2c7299d4']
    2018.3 2019.2:
      text: |2

        {u'hsum': '8f434346648f6b96df89dda901c5176b10a6d83961dd3c1ac88b59b2dc327aa4', u'hash_type': u'sha256'} [u'8f434346648f6b96df89dda901c5176b10a6d83961dd3c1ac88b59b2dc327aa4', u'']
        ['ho', u'a821c62e8104f8519d639b4c0948aece641b143f6601fa145993bb2e2c7299d4']
    3004 3006 3007 3008:
      text: |2

        {'hash_type': 'sha256', 'hsum': '8f434346648f6b96df89dda901c5176b10a6d83961dd3c1ac88b59b2dc327aa4'} ['8f434346648f6b96df89dda901c5176b10a6d83961dd3c1ac88b59b2dc327aa4', '']
        ['ho', 'a821c62e8104f8519d639b4c0948aece641b143f6601fa145993bb2e2c7299d4']
    safe:
      text: |2

        {"hash_type": "sha256", "hsum": "8f434346648f6b96df89dda901c5176b10a6d83961dd3c1ac88b59b2dc327aa4"} ['8f434346648f6b96df89dda901c5176b10a6d83961dd3c1ac88b59b2dc327aa4', '']
        ['ho', 'a821c62e8104f8519d639b4c0948aece641b143f6601fa145993bb2e2c7299d4']
- name: slashes-in-cp
  about: get_file_str rewrites a URL twice, and hash_file once
  also: 3006.0 3007.14 3008.0
  files:
    salt/lib/x.txt: hi
  template: |
    {%- for n in range(5) %}
    {%- set url = 'salt://' ~ '/' * n ~ 'lib/x.txt' %}
    {{ url }} {{ salt['cp.get_file_str'](url) }} {{ salt['cp.hash_file'](url) | length }}
    {%- endfor %}
  want:
    2017.7 2018.3 2019.2:
      text: |2

        salt://lib/x.txt hi 2
        salt:///lib/x.txt hi 2
        salt:////lib/x.txt False 0
        salt://///lib/x.txt hi 2
        salt://////lib/x.txt hi 0
    3004 3007 safe 3006.0:
      text: |2

        salt://lib/x.txt hi 2
        salt:///lib/x.txt hi 2
        salt:////lib/x.txt hi 0
        salt://///lib/x.txt False 0
        salt://////lib/x.txt False 0
    3006 3007.14 3008.0:
      text: |2

        salt://lib/x.txt hi 2
        salt:///lib/x.txt False 0
        salt:////lib/x.txt False 0
        salt://///lib/x.txt False 0
        salt://////lib/x.txt False 0
    '3008':
      text: |2

        salt://lib/x.txt hi 2
        salt:///lib/x.txt hi 2
        salt:////lib/x.txt hi 2
        salt://///lib/x.txt hi 2
        salt://////lib/x.txt hi 2
- name: slashes-in-a-source
  about: what file.managed makes of more slashes after the scheme
  also: 3006.0 3007.14 3008.0
  run: files t
  files:
    salt/lib/x.txt: hi
  sls: |
    /two: {file.managed: [source: 'salt:////lib/x.txt']}
    /three: {file.managed: [source: 'salt://///lib/x.txt']}
    /plain: {file.managed: [source: 'salt://lib/x.txt']}
  want:
    2017.7 2018.3:
      files:
        /plain: hi
        /three: hi
      failed:
        /two: Source file salt:////lib/x.txt not found
    '2019.2':
      files:
        /plain: hi
        /three: hi
      failed:
        /two: Source file salt:////lib/x.txt not found in saltenv 'base'
    3004 3007 safe 3006.0 3007.14 3008.0:
      files:
        /plain: hi
      failed:
        /two: Source file salt:////lib/x.txt not found in saltenv 'base'
        /three: Source file salt://///lib/x.txt not found in saltenv 'base'
    '3006':
      files:
        /plain: hi
      failed:
        /two: 'Unable to manage file: Source file salt:////lib/x.txt not found in saltenv ''base'''
        /three: 'Unable to manage file: Source file salt://///lib/x.txt not found in saltenv ''base'''
    '3008':
      files:
        /plain: hi
        /three: hi
        /two: hi
- name: slashes-in-slsutil-renderer
  about: two slashes after the scheme
  only: 2019.2 3007
  files:
    salt/lib/x.sls: 'a: 1'
  template: |
    {{ salt['slsutil.renderer']('salt:////lib/x.sls') }}
  want:
    2019.2 3007:
      text: |
        {}
- name: slashes-in-a-list-of-sources
  about: three slashes after the scheme
  only: 2018.3 2019.2 3007
  run: files t
  files:
    salt/lib/x.txt: hi
    salt/other: other
  sls: |
    /three: {file.managed: [source: ['salt://///lib/x.txt', 'salt://other']]}
  want:
    2018.3 2019.2 3007:
      files:
        /three: other
