- name: wrapped-pillar-takes-keywords
  about: In Python 2 the pillar is a wrapper written in Python, whose get takes its default by name.
  template: |
    {{ pillar.get('z', default=3) }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3008:
      text: |
        3
    3007 safe:
      error: 'SaltRenderError: Jinja error: dict.get() takes no keyword arguments'
- name: wrapped-grains-in-a-template
  template: |
    {{ grains.get('role', default='none') }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3008:
      text: |
        none
    3007 safe:
      error: 'SaltRenderError: Jinja error: dict.get() takes no keyword arguments'
- name: plain-grains-in-states
  about: A state SLS sees the grains themselves.
  sls: |
    app:
      test.nop:
        - role: {{ grains.get('role', default='none') }}
  want:
    2017.7 2018.3:
      error: 'Rendering SLS ''base:t'' failed: Jinja error: get() takes no keyword arguments'
    '2019.2':
      error: 'Rendering SLS ''base:t'' failed: Jinja error: get() takes no keyword arguments TypeError: get() takes no keyword arguments ; line 3'
    3004 3006:
      error: 'Rendering SLS ''base:t'' failed: Jinja error: dict.get() takes no keyword arguments TypeError: dict.get() takes no keyword arguments ; line 3'
    3007 safe:
      error: 'Rendering SLS ''base:t'' failed: Jinja error: dict.get() takes no keyword arguments'
    '3008':
      data:
        app:
          test:
          - role: none
          - nop
          - order: 10000
          __sls__: t
          __env__: base
- name: wrapped-pillar-copied
  pillar: |
    b: 1
    a: [x]
  template: |
    {{ pillar.copy()|yaml }} {{ [pillar]|pprint }} {{ pillar|json(false) }} {{ pillar|string }}
  want:
    '2017.7':
      text: |
        {a: [x], b: 1} [{'a': ['x'], 'b': 1}] {"a": ["x"], "b": 1} {'a': ['x'], 'b': 1}
    2018.3 2019.2:
      text: |
        {a: [x], b: 1} [{u'a': [u'x'], u'b': 1}] {"a": ["x"], "b": 1} {u'a': [u'x'], u'b': 1}
    3004 3006 3008:
      text: |
        {a: [x], b: 1} [{'b': 1, 'a': ['x']}] {"b": 1, "a": ["x"]} {'b': 1, 'a': ['x']}
    '3007':
      text: |
        {a: [x], b: 1} [{'a': ['x'], 'b': 1}] {"b": 1, "a": ["x"]} {'b': 1, 'a': ['x']}
    safe:
      text: |
        {a: [x], b: 1} [{'a': ['x'], 'b': 1}] {"b": 1, "a": ["x"]} {"b": 1, "a": ["x"]}
- name: surrogate-pair-in-a-file
  about: Python 2 keeps the halves apart until it encodes them.
  sls: |
    {% set text = '"\\ud83d\\ude80"'|load_yaml %}
    /banner:
      file.managed:
        - contents: "\ud83d\ude80 {{ text|length }}"
  run: files t
  only: 2018.3 2019.2 3004 3006 3007 3008
  want:
    '2018.3':
      files:
        /banner: |
          🚀 2
    2019.2 3004 3006 3008:
      error: 'Rendering SLS ''base:t'' failed: Jinja error: ''NoneType'' object has no attribute ''splitlines'' AttributeError: ''NoneType'' object has no attribute ''splitlines'' ; line 1'
    '3007':
      error: 'Rendering SLS ''base:t'' failed: Jinja error: ''NoneType'' object has no attribute ''splitlines'''
- name: surrogate-pair-printed
  pillar: |
    banner: "\ud83d\ude80"
  template: |
    {{ pillar.banner }} {{ pillar.banner|length }} {{ [pillar.banner] }} {{ pillar.banner|json }} {{ pillar.banner|yaml }}
  want:
    '2017.7':
      text: |
        🚀 2 [u'\ud83d\ude80'] "\ud83d\ude80" "\U0001F680"
    '2018.3':
      text: |
        🚀 2 [u'\ud83d\ude80'] "🚀" "\U0001F680"
    2019.2 3004:
      error: 'SaltRenderError: Jinja variable ''salt.utils.context.NamespacedDictWrapper object'' has no attribute ''banner'''
    '3006':
      error: 'SaltRenderError: Jinja variable ''salt.utils.context.NamespacedDictWrapper object'' has no attribute ''banner''; line 1'
    3007 safe:
      error: 'SaltRenderError: Jinja variable ''dict object'' has no attribute ''banner''; line 1'
    '3008':
      error: 'SaltRenderError: Jinja variable ''salt.utils.optsdict.DictProxy object'' has no attribute ''banner''; line 1'
- name: json-renderer-null
  sls: |
    #!json
    null
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data: {}
- name: msgpack-sizes
  about: Integers take their shortest form, and text of 32 bytes has a str8 header only where bytes have a type.
  only: 2018.3 2019.2 3004 3006 3007 3008
  template: |
    {% set packed = salt['slsutil.serialize']('msgpack', [127, 128, 70000, -32, -33, -129, 2**63, 'x' * 31, 'y' * 32, 1.5, none]) %}
    {{ [packed]|string }} {{ salt['slsutil.deserialize']('msgpack', packed)|json }}
  want:
    '2018.3':
      text: |2

        ['\x9b\x7f\xcc\x80\xce\x00\x01\x11p\xe0\xd0\xdf\xd1\xff\x7f\xcf\x80\x00\x00\x00\x00\x00\x00\x00\xbfxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\xda\x00 yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy\xcb?\xf8\x00\x00\x00\x00\x00\x00\xc0'] [127, 128, 70000, -32, -33, -129, 9223372036854775808, "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy", 1.5, null]
    '2019.2':
      error: 'SaltRenderError: Jinja error: __init__() got an unexpected keyword argument ''encoding'' DeserializationError: __init__() got an unexpected keyword argument ''encoding'' ; line 2'
    3004 3006 3007 3008:
      text: |2

        [b'\x9b\x7f\xcc\x80\xce\x00\x01\x11p\xe0\xd0\xdf\xd1\xff\x7f\xcf\x80\x00\x00\x00\x00\x00\x00\x00\xbfxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\xd9 yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy\xcb?\xf8\x00\x00\x00\x00\x00\x00\xc0'] [127, 128, 70000, -32, -33, -129, 9223372036854775808, "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy", 1.5, null]
- name: missing-colon-after-function
  sls: |
    app:
      pkg.installed
        - name: app
  want:
    2017.7 2018.3:
      error: 'Rendering SLS ''base:t'' failed: mapping values are not allowed here; line 3'
    2019.2 3004 3006 3007 3008 safe:
      error: 'Rendering SLS ''base:t'' failed: mapping values are not allowed in this context'
