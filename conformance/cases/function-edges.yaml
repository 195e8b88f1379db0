- name: url-with-a-leading-slash
  about: The file client drops one slash, as salt://{{ slspath }}/x needs at the top of a tree; a list of sources does not.
  run: files t
  files:
    salt/x.txt: hi
    salt/t.sls: |
      /one: {file.managed: [source: 'salt://{{ slspath }}/x.txt']}
      /two: {file.managed: [source: 'salt:////x.txt']}
      /listed: {file.managed: [source: ['salt:///x.txt']]}
      /read: {file.managed: [contents: '{{ salt["cp.get_file_str"]("salt:///x.txt") }}']}
  want:
    2017.7 2018.3 2019.2 3004 3007 safe:
      files:
        /one: hi
        /read: |
          hi
      failed:
        /two: Source file salt:////x.txt not found
        /listed: 'Unable to manage file: none of the specified sources were found'
    '3006':
      files:
        /read: |
          False
      failed:
        /one: 'Unable to manage file: Source file salt:///x.txt not found in saltenv ''base'''
        /two: 'Unable to manage file: Source file salt:////x.txt not found in saltenv ''base'''
        /listed: 'Unable to manage file: none of the specified sources were found'
    '3008':
      files:
        /listed: hi
        /one: hi
        /read: |
          hi
        /two: hi
- name: cp-get-file-str-keeps-line-ends
  about: No release translates Windows line ends.
  files:
    salt/x.txt: "a\r\nb\r"
  template: '{{ [salt[''cp.get_file_str''](''salt://x.txt'')] }}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008:
      text: '[''a\r\nb\r'']'
    safe:
      text: '["a\r\nb\r"]'
- name: cp-listings-are-unicode
  about: Even 2017.7 lists unicode names.
  files:
    salt/a/init.sls: ""
  template: '{{ [salt[''cp.list_master''](), salt[''cp.list_master_dirs''](), salt[''cp.list_states'']()] }}'
  want:
    2017.7 2018.3 2019.2:
      text: '[[u''a/init.sls'', u''t.jinja''], [u''a''], [u''a'']]'
    3004 3006 3007 3008 safe:
      text: '[[''a/init.sls'', ''t.jinja''], [''a''], [''a'']]'
- name: config-get-skips-its-own-mark
  about: A value equal to Salt's mark for nothing counts as missing.
  pillar: 'mark: _|-'
  template: '{{ salt[''config.get''](''mark'', ''none'') }} {{ salt[''config.get''](''mark'', ''none'', merge=''recurse'') }}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: none none
- name: config-defaults-are-shared
  about: A change to a built-in default lasts.
  template: '{% do salt[''config.option''](''solr.cores'').append(1) %}{{ salt[''config.option''](''solr.cores'') }}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: '[1]'
- name: slsutil-renderer-saltenv-none
  about: The unset saltenv option is None, which renders from base.
  files:
    salt/m.yaml: 'env: {{ saltenv }}'
  template: '{{ salt[''slsutil.renderer''](''salt://m.yaml'', saltenv=none).get(''env'') }}'
  want:
    2017.7 2018.3 2019.2 3006 3007 3008 safe:
      text: None
    '3004':
      error: 'SaltRenderError: Jinja error: expected str, bytes, or bytearray not <class ''NoneType''> TypeError: expected str, bytes, or bytearray not <class ''NoneType''> ; line 1'
- name: slsutil-renderer-blank-string
  about: Salt looks for a first word.
  template: '{{ salt[''slsutil.renderer''](string='' '') }}'
  want:
    2017.7 2018.3 3007 safe:
      error: 'SaltRenderError: Jinja error: list index out of range'
    2019.2 3004 3006 3008:
      error: 'SaltRenderError: Jinja error: list index out of range IndexError: list index out of range ; line 1'
- name: set-filters-on-nested-records
  about: Records are equal by value, however deep they differ.
  only: 2018.3 2019.2 3004 3006 3007 3008 safe
  template: |
    {% set a, b = {'k': {'l': [{'n': 1}]} }, {'k': {'l': [{'n': 2}]} } -%}
    {{ [a, b, {'k': {'l': [{'n': 1.0}]} }]|unique|length }} {{ [a, b]|difference([b])|json }}
  want:
    2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        2 [{"k": {"l": [{"n": 1}]}}]
- name: pillar-maps-count-as-one-value
  about: On Python 2 an ordered map is hashable, so Salt's filters do not take it for a collection.
  pillar: 'one: {a: 1}'
  template: '{{ pillar.one|to_bool }} {{ {''a'': 1}|to_bool }} {{ pillar.one|unique }} {{ pillar.one|intersect(pillar.one) }}'
  want:
    '2017.7':
      text: False True set(['a']) set(['a'])
    2018.3 2019.2:
      text: False True set([u'a']) set([u'a'])
    '3004':
      text: False True {'a'} {'a'}
    3006 3007 3008 safe:
      text: True True ['a'] ['a']
- name: ranges-and-values-count-as-one-value
  about: A range, and Python 3's view of values, are hashable too.
  template: '{{ range(2)|unique }} {{ {''a'': 1}.values()|unique }} {{ {''a'': 1}.values()|to_bool }}'
  want:
    2017.7 2018.3 2019.2:
      text: set([0, 1]) [1] True
    3004 3006 3007 3008 safe:
      text: '{0, 1} {1} False'
- name: network-size-of-ipv6-is-long
  about: Python 2 counts IPv6 addresses in a long.
  template: '{{ [''::/126'', ''10.0.0.0/30'']|network_size }} {{ ''::/126''|network_size + 1 }}'
  want:
    '2017.7':
      text: '[4, 4L] 5'
    '2018.3':
      error: 'SaltRenderError: Jinja error: unsupported operand type(s) for +: ''NoneType'' and ''int'''
    '2019.2':
      error: 'SaltRenderError: Jinja error: unsupported operand type(s) for +: ''NoneType'' and ''int'' TypeError: unsupported operand type(s) for +: ''NoneType'' and ''int'' ; line 1'
    3004 3006 3007 3008 safe:
      text: '[4, 4] 5'
- name: regex-replace-by-none
  about: The replacement must be text even if nothing matches.
  template: '{{ ''a''|regex_replace(''b'', none) }}'
  want:
    2017.7 2018.3:
      error: 'SaltRenderError: Jinja error: object of type ''NoneType'' has no len()'
    '2019.2':
      error: 'SaltRenderError: Jinja error: object of type ''NoneType'' has no len() TypeError: object of type ''NoneType'' has no len() ; line 1'
    3004 3006 3008:
      error: 'SaltRenderError: Jinja error: decoding to str: need a bytes-like object, NoneType found TypeError: decoding to str: need a bytes-like object, NoneType found ; line 1'
    3007 safe:
      error: 'SaltRenderError: Jinja error: decoding to str: need a bytes-like object, NoneType found'
- name: merge-all-sharing
  about: The result shares with the last layer only, unless the strategy is aggregate.
  only: 3004 3006 3007 3008 safe
  template: |
    {% for strategy in ['recurse', 'overwrite', 'aggregate'] -%}
    {% set layers = [{'a': [1]}, {'b': [2]}, {'c': [3]}] -%}
    {% for list in salt['slsutil.merge_all'](layers, strategy).values() %}{% do list.append(0) %}{% endfor -%}
    {{ layers|json }}
    {% endfor %}
  want:
    3004 3006 3007 3008 safe:
      text: |+
        [{"a": [1]}, {"b": [2]}, {"c": [3, 0]}]
        [{"a": [1]}, {"b": [2]}, {"c": [3, 0]}]
        [{"a": [1, 0]}, {"b": [2, 0]}, {"c": [3, 0]}]

- name: compound-engines
  about: Every engine of a compound target, with a delimiter of its own and the operators that Salt forgives or refuses.
  pillar: 'app: {''a:b'': colon, roles: [web, {db: {port: 1}}]}'
  config:
    nodegroups:
      webs: web*
      both: N@webs and G@os:Ubuntu
      names:
      - db1
      - web1.example.com
      loop: N@loop or web*
  template: |
    {% for target in [
      'G@os:ubu*', 'P@os:(Ubuntu|Debian)', 'I@app:roles:db:port:1', 'J@app:roles:w.b', 'I|@app|a:b|colon', 'L@db1,web1.example.com',
      'E@web\\d', 'S@192.0.2.0/24', 'S@nonsense', 'R@%web', 'N@both', 'N@names', 'N@loop', 'N@none', 'G@*:Ubuntu',
      'web* not db*', 'not not web*', 'and web*', 'web* web*', '( db* or web* ) and not G@os:CentOS', '(web*)', ['web*', 'or', 'db*'],
    ] -%}
    {{ target|join if target is list else target }}: {{ salt['match.compound'](target) }}
    {% endfor %}
  want:
    '2017.7':
      text: |+
        G@os:ubu*: True
        P@os:(Ubuntu|Debian): True
        I@app:roles:db:port:1: True
        J@app:roles:w.b: True
        I|@app|a:b|colon: True
        L@db1,web1.example.com: True
        E@web\d: True
        S@192.0.2.0/24: True
        S@nonsense: []
        R@%web: False
        N@both: False
        N@names: False
        N@loop: False
        N@none: False
        G@*:Ubuntu: False
        web* not db*: True
        not not web*: False
        and web*: False
        web* web*: False
        ( db* or web* ) and not G@os:CentOS: True
        (web*): False
        web*ordb*: True

    '2018.3':
      text: |+
        G@os:ubu*: True
        P@os:(Ubuntu|Debian): True
        I@app:roles:db:port:1: True
        J@app:roles:w.b: True
        I|@app|a:b|colon: True
        L@db1,web1.example.com: True
        E@web\d: True
        S@192.0.2.0/24: True
        S@nonsense: []
        R@%web: False
        N@both: False
        N@names: False
        N@loop: False
        N@none: False
        G@*:Ubuntu: True
        web* not db*: True
        not not web*: False
        and web*: False
        web* web*: False
        ( db* or web* ) and not G@os:CentOS: True
        (web*): False
        web*ordb*: True

    2019.2 3004 3006 3007 3008 safe:
      text: |+
        G@os:ubu*: True
        P@os:(Ubuntu|Debian): True
        I@app:roles:db:port:1: True
        J@app:roles:w.b: True
        I|@app|a:b|colon: True
        L@db1,web1.example.com: True
        E@web\d: True
        S@192.0.2.0/24: True
        S@nonsense: []
        R@%web: False
        N@both: True
        N@names: True
        N@loop: False
        N@none: False
        G@*:Ubuntu: True
        web* not db*: True
        not not web*: False
        and web*: False
        web* web*: False
        ( db* or web* ) and not G@os:CentOS: True
        (web*): False
        web*ordb*: True

- name: aggregate-copies-maps
  about: The aggregate strategy takes shallow copies, which can change Python 2's order.
  template: |
    {{ salt['slsutil.merge']({'b': {'l': 1} }, {'b': {'deep': 1, 'list': 2, 'os': 3} }, 'aggregate').b.keys()|join(' ') }}
    {{ salt['slsutil.merge']({'b': 1}, {'b': {'deep': 1, 'list': 2, 'os': 3} }, 'aggregate').b.keys()|join(' ') }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        list os deep
        list os deep
    3004 3006 3007 3008 safe:
      text: |
        deep list os
        deep list os
- name: reverse-ip-with-a-scope
  about: Salt reads the scope as part of the last group.
  template: '{{ salt[''network.reverse_ip''](''fe80::1%eth0'') }}'
  only: 2017.7 2018.3 2019.2 3004 3006 3007 safe
  want:
    '2017.7':
      error: 'SaltRenderError: Jinja error: ''fe80::1%eth0'' does not appear to be an IPv4 or IPv6 address'
    2018.3 3004 3006 3007 safe:
      error: 'SaltRenderError: Jinja error: Only hex digits permitted in ''1%eth0'' in ''fe80::1%eth0'''
    '2019.2':
      error: 'SaltRenderError: Jinja error: Only hex digits permitted in ''1%eth0'' in ''fe80::1%eth0'' AddressValueError: Only hex digits permitted in ''1%eth0'' in ''fe80::1%eth0'' ; line 1'
- name: cp-get-file-str-non-ascii-name
  about: 2017.7 formats the URL as a byte string.
  files:
    salt/é.txt: x
  template: '{{ salt[''cp.get_file_str''](''salt://é.txt'') }}'
  want:
    '2017.7':
      error: template not rendered
    2018.3 2019.2 3004 3006 3007 3008 safe:
      text: x
- name: pillar-items-under-get-template
  about: The older releases cannot compile pillar again while cp.get_template renders.
  pillar: 'a: 1'
  template: '{{ salt[''pillar.items'']() }}'
  want:
    '2017.7':
      error: 'SaltRenderError: Jinja error: ''grains'''
    '2018.3':
      error: 'SaltRenderError: Jinja error: u''grains'''
    '2019.2':
      error: 'SaltRenderError: Jinja error: u''grains'' KeyError: u''grains'' ; line 1'
    3004 3006 3007 3008:
      text: '{''a'': 1}'
    safe:
      text: '{"a": 1}'
- name: pillar-items-in-states-under-get-template
  pillar: 'a: 1'
  files:
    salt/u.sls: 'a{{ salt[''pillar.items'']()|length }}: test.nop'
  template: '{{ salt[''state.show_sls''](''u'')|first }} {{ salt[''pillar.items''](''a'').a }}'
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: a1 1
- name: options-of-a-template-and-of-config-get
  about: In 3007 a template's opts is a deep copy of what config.get reads.
  config:
    c:
      a: 1
  template: |
    {% do opts.update(z=1) %}{% do salt['config.get']('c').update(b=2) %}{{ salt['config.get']('z') }}|{{ opts.c|length }}
  want:
    2017.7 2018.3 2019.2 3006 3008:
      text: |
        1|2
    '3004':
      text: |
        |2
    3007 safe:
      text: |
        |1
- name: options-of-an-sls-and-of-config-get
  config:
    c:
      a: 1
  sls: |
    {% do salt['config.get']('c').update(b=2) %}
    t{{ opts.c|length }}: test.nop
  want:
    2017.7 2018.3 2019.2 3008:
      data:
        t2:
          test:
          - nop
          - order: 10000
          __env__: base
          __sls__: t
    3004 3006 3007 safe:
      data:
        t1:
          __sls__: t
          __env__: base
          test:
          - nop
          - order: 10000
- name: targets-beyond-ascii
  about: 2017.7 fails to log such a target, which the match functions take for a mismatch.
  grains:
    city: Zürich
  pillar: 'city: Zürich'
  template: |
    {{ salt['match.compound']('web* or é') }} {{ salt['match.grain']('city:Zürich') }} {{ salt['match.pillar']('city:Zürich') }}
    {{ salt['match.grain_pcre']('os:.|é') }} {{ salt['match.pcre']('web|é') }} {{ salt['match.list']('web1.example.com,é') }}
  want:
    '2017.7':
      text: |
        False False False
        False True True
    2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        True True True
        True True True
- name: renderer-path-beyond-ascii
  only: 2017.7 3004 3006 3007 3008
  files:
    salt/é.sls: 'a: 1'
  template: '{{ salt[''slsutil.renderer''](''salt://é.sls'') }}'
  want:
    '2017.7':
      error: template not rendered
    3004 3006 3007 3008:
      text: '{''a'': 1}'
- name: cp-get-file-str-with-no-environment
  files:
    salt/a: x
  template: '{{ salt[''cp.get_file_str''](''salt://a'', none) }}'
  want:
    '2017.7':
      text: 'False'
    '2018.3':
      error: 'SaltRenderError: Jinja error: expected str or bytearray'
    '2019.2':
      error: 'SaltRenderError: Jinja error: expected str or bytearray TypeError: expected str or bytearray ; line 1'
    '3004':
      error: 'SaltRenderError: Jinja error: expected str, bytes, or bytearray not <class ''NoneType''> TypeError: expected str, bytes, or bytearray not <class ''NoneType''> ; line 1'
    3006 3007 3008 safe:
      text: x
- name: valid-fileproto-with-an-open-bracket
  template: '{{ salt[''config.valid_fileproto''](''https://[x'') }}'
  want:
    2017.7 2018.3 2019.2:
      text: 'True'
    3004 3006 3008:
      error: 'SaltRenderError: Jinja error: Invalid IPv6 URL ValueError: Invalid IPv6 URL ; line 1'
    3007 safe:
      error: 'SaltRenderError: Jinja error: Invalid IPv6 URL'
