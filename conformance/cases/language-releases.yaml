- name: release-grains
  also: 3006.0 3007.0 3007.14 3008.0
  template: |
    {{ grains.saltversion }} {{ grains.saltversioninfo }} {{ grains.pythonversion[:3] }}
  want:
    '2017.7':
      text: |
        2017.7.8 [2017, 7, 8, 0] [2, 7, 15]
    '2018.3':
      text: |
        2018.3.5 [2018, 3, 5, 0] [2, 7, 15]
    '2019.2':
      text: |
        2019.2.8 [2019, 2, 8, 0] [2, 7, 15]
    '3004':
      text: |
        3004.2 [3004, 2] [3, 9, 23]
    '3006':
      text: |
        3006.27 [3006, 27] [3, 11, 17]
    3007 safe:
      text: |
        3007.1 [3007, 1] [3, 10, 22]
    '3008':
      text: |
        3008.2 [3008, 2] [3, 14, 8]
    '3006.0':
      text: |
        3006.0 [3006, 0] [3, 11, 17]
    '3007.0':
      text: |
        3007.0 [3007, 0] [3, 10, 22]
    '3007.14':
      text: |
        3007.14 [3007, 14] [3, 10, 22]
    '3008.0':
      text: |
        3008.0 [3008, 0] [3, 14, 8]
- name: map-prints-lines-in-yaml-quotes
  about: 3006.26 and 3008.2 quote as YAML does, and fold at 80 columns; a list keeps its repr.
  also: 3006.0 3007.14 3008.0
  template: |
    {% set long = 'word ' * 18 ~ ' two spaces, "quotes", é and an end\n' %}
    {{ {'a': 'x\ty', 'b': ['x\ny', {'c': 'x\ry'}], 'x\ny': 1} }}
    {{ {'long': long} }} {{ '' ~ {'a': 'x\ny'} }}
  want:
    2017.7 2018.3 2019.2:
      text: |2

        {'a': 'x\ty', 'b': ['x\ny', {'c': 'x\ry'}], 'x\ny': 1}
        {'long': u'word word word word word word word word word word word word word word word word word word  two spaces, "quotes", \xe9 and an end\n'} {'a': 'x\ny'}
    3004 3007 3006.0 3007.14 3008.0:
      text: |2

        {'a': 'x\ty', 'b': ['x\ny', {'c': 'x\ry'}], 'x\ny': 1}
        {'long': 'word word word word word word word word word word word word word word word word word word  two spaces, "quotes", é and an end\n'} {'a': 'x\ny'}
    3006 3008:
      text: |2

        {'a': "x\ty", 'b': ['x\ny', {'c': "x\ry"}], 'x\ny': 1}
        {'long': "word word word word word word word word word word word word word word word word word
          word  two spaces, \"quotes\", é and an end\n"} {'a': 'x\ny'}
    safe:
      text: |2

        {"a": "x\ty", "b": ["x\ny", {"c": "x\ry"}], "x\ny": 1}
        {"long": "word word word word word word word word word word word word word word word word word word  two spaces, \"quotes\", é and an end\n"} {"a": "x\ny"}
- name: map-prints-markup-with-lines
  only: 2019.2 3004 3006 3007 3008
  template: |
    {{ {'k': [1, 2] | yaml(false), 'j': 1 | json} }}
  want:
    '2019.2':
      text: |
        {'k': Markup(u'- 1\n- 2'), 'j': Markup(u'1')}
    3004 3007:
      text: |
        {'k': Markup('- 1\n- 2'), 'j': Markup('1')}
    3006 3008:
      text: |
        {'k': ! "NULL", 'j': Markup('1')}
- name: folded-quotes-spoil-a-block-scalar
  also: 3006.0 3008.0
  sls: |
    {% set data = {'conf': 'word ' * 20 ~ '\nend'} %}
    a:
      test.nop:
        - contents: |
            {{ data }}
  want:
    2017.7 2018.3 2019.2:
      data:
        a:
          test:
          - contents: |
              {'conf': u'word word word word word word word word word word word word word word word word word word word word \nend'}
          - nop
          - order: 10000
          __env__: base
          __sls__: t
    3004 3007 3006.0 3008.0:
      data:
        a:
          test:
          - contents: |
              {'conf': 'word word word word word word word word word word word word word word word word word word word word \nend'}
          - nop
          - order: 10000
          __sls__: t
          __env__: base
    3006 3008:
      error: 'Rendering SLS ''base:t'' failed: could not find expected '':'''
    safe:
      data:
        a:
          test:
          - contents: |
              {"conf": "word word word word word word word word word word word word word word word word word word word word \nend"}
          - nop
          - order: 10000
          __sls__: t
          __env__: base
- name: serializers-pass-undefined-on
  also: 3006.0 3007.14 3008.0
  template: |
    {{ {'a': [pillar.absent]} | yaml | default('none') }}
  want:
    '2017.7':
      error: 'SaltRenderError: Jinja variable ''salt.pillar object'' has no attribute ''absent'''
    2018.3 2019.2:
      error: 'SaltRenderError: Jinja variable ''salt.utils.context.NamespacedDictWrapper object'' has no attribute ''absent'''
    3004 3007 safe 3006.0 3007.14:
      text: |
        {a: [NULL]}
    3006 3008 3008.0:
      text: |
        none
- name: serializers-of-undefined-take-a-default
  also: 3006.0 3008.0
  template: |
    {{ pillar.absent | json | default('{}') }} {{ absent | load_yaml | default('-') }} {{ (absent,) | tojson | default('-') }}
  want:
    '2017.7':
      error: 'SaltRenderError: Jinja syntax error: no filter named ''tojson''; line 1'
    2018.3 2019.2:
      error: 'SaltRenderError: Jinja error: Undefined is not JSON serializable TypeError: Undefined is not JSON serializable ; line 1'
    3004 3007 safe 3006.0:
      error: 'SaltRenderError: Jinja error: Object of type StrictUndefined is not JSON serializable TypeError: Object of type StrictUndefined is not JSON serializable ; line 1'
    3006 3008 3008.0:
      text: |
        {} - -
- name: regex-without-groups
  also: 3007.14 3008.0
  template: |
    {{ 'web12' | regex_search('\\d+') }} {{ 'yes' if 'web' | regex_match('w') else 'no' }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3007.14:
      text: |
        () no
    3008 3008.0:
      text: |
        ('12',) yes
    safe:
      text: |
        [] no
- name: ordered-maps-hash-in-early-patch-releases
  also: 3006.0 3007.0
  pillar: |
    app: {a: 1}
  template: |
    {{ pillar.app | to_bool }}
  want:
    2017.7 2018.3 2019.2 3004 3006.0 3007.0:
      text: |
        False
    3006 3007 3008 safe:
      text: |
        True
- name: binary-without-padding
  also: 3007.14 3008.0
  template: |
    {{ 'k: !!binary aGk' | load_yaml | json }}
  want:
    '2017.7':
      error: 'SaltRenderError: Jinja error: failed to decode base64 data: Incorrect padding in "<string>", line 1, column 4: k: !!binary aGk ^ ConstructorError: failed to decode base64 data: Incorrect padding in "<string>", line 1, column 4: k: !!binary '
    '2018.3':
      error: "SaltRenderError: Jinja syntax error: Encountered error loading yaml: failed to decode base64 data: Incorrect padding --- k: !!binary aGk\0 <====================== ---; line 1"
    2019.2 3004 3006 3007 safe 3007.14:
      error: 'SaltRenderError: Jinja error: ''NoneType'' object has no attribute ''splitlines'' AttributeError: ''NoneType'' object has no attribute ''splitlines'' ; line 1'
    3008 3008.0:
      text: |
        {"k": "hi"}
- name: characters-by-name
  template: |
    {{ '\N{BULLET} \N{latin small letter e with acute} \N{CJK UNIFIED IDEOGRAPH-65E5}' }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        • é 日
- name: character-name-unknown
  template: |
    {{ '\N{NO SUCH CHARACTER}' }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      error: 'SaltRenderError: Jinja syntax error: unknown Unicode character name; line 1'
- name: character-name-malformed
  template: |
    {{ '\Nx' }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      error: 'SaltRenderError: Jinja syntax error: malformed \N character escape; line 1'
- name: character-name-newer-than-python
  template: |
    {{ '\N{PLAYGROUND SLIDE}' }}
  want:
    2017.7 2018.3 2019.2 3004 3007 safe:
      error: 'SaltRenderError: Jinja syntax error: unknown Unicode character name; line 1'
    3006 3008:
      text: |
        🛝
- name: character-name-in-a-pattern
  template: |
    {{ 'a-b' | regex_replace('\\N{HYPHEN-MINUS}', '_') }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        a-b
    3004 3006 3007 3008 safe:
      text: |
        a_b
- name: repr-of-new-emoji
  template: |
    {{ ['\U0001fa77', '\U0001fae9'] }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        [u'\U0001fa77', u'\U0001fae9']
    3004 3006 3007:
      text: |
        ['\U0001fa77', '\U0001fae9']
    '3008':
      text: |
        ['🩷', '🫩']
    safe:
      text: |
        ["🩷", "🫩"]
- name: sums-of-floats
  template: |
    {{ ([0.1] * 10) | sum == 1 }} {{ [1, 0.1, 2, 0.2, 0.3] | sum }} {{ [0.1, 0.2, 0.3] | avg }} {{ [[1], [2], [3]] | sum(start=[]) }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        False 3.6 0.2 [1, 2, 3]
    3004 3006 3007 safe:
      text: |
        False 3.6 0.20000000000000004 [1, 2, 3]
    '3008':
      text: |
        True 3.6 0.19999999999999998 [1, 2, 3]
- name: format-without-negative-zero
  template: |
    {{ '{:z.1f} {:z.1f}'.format(-0.01, -0.5) }}
  want:
    2017.7 2018.3 2019.2:
      error: 'SaltRenderError: Jinja error: Invalid conversion specification ValueError: Invalid conversion specification ; line 1'
    3004 3007 safe:
      error: 'SaltRenderError: Jinja error: Invalid format specifier ValueError: Invalid format specifier ; line 1'
    3006 3008:
      text: |
        0.0 -0.5
- name: methods-of-later-pythons
  template: |
    {{ (5).bit_count is defined }} {{ (5).is_integer is defined and (5).is_integer() }} {{ 'a'.removeprefix is defined }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        False False False
    '3004':
      text: |
        False False True
    3006 3007 safe:
      text: |
        True False True
    '3008':
      text: |
        True True True
- name: replace-takes-count-by-name
  template: |
    {{ 'aaa'.replace('a', 'b', count=2) }}
  want:
    2017.7 2018.3 2019.2:
      error: 'SaltRenderError: Jinja error: replace() takes no keyword arguments TypeError: replace() takes no keyword arguments ; line 1'
    3004 3006 3007 safe:
      error: 'SaltRenderError: Jinja error: str.replace() takes no keyword arguments TypeError: str.replace() takes no keyword arguments ; line 1'
    '3008':
      text: |
        bba
- name: pattern-flags-in-the-middle
  template: |
    {{ 'AB' | regex_replace('a(?i)b', '-') }}
  want:
    2017.7 2018.3 2019.2 3004 3007 safe:
      text: |
        -
    3006 3008:
      error: 'SaltRenderError: Jinja error: global flags not at the start of the expression at position 1'
- name: pattern-atomic-and-possessive
  template: |
    {{ 'aaa' | regex_search('(a++)a') }} {{ 'aab' | regex_search('((?>a+)b)') }}
  want:
    2017.7 2018.3 2019.2:
      error: 'SaltRenderError: Jinja error: multiple repeat'
    3004 3007 safe:
      error: 'SaltRenderError: Jinja error: multiple repeat at position 3'
    3006 3008:
      text: |
        None ('aab',)
- name: pattern-lowercase-end
  template: |
    {{ 'az' | regex_replace('z\\z', '-') }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        az
    3004 3006 3007 safe:
      error: 'SaltRenderError: Jinja error: bad escape \z at position 1'
    '3008':
      text: |
        a-
- name: wordwrap-around-long-words
  template: |
    {{ 'abcd efghijklmno ab-12345678' | wordwrap(5, wrapstring='|') }} {{ 'a b' | wordwrap(1, wrapstring='') }}
  want:
    2017.7 2018.3 2019.2 3004:
      text: |
        abcd |efghi|jklmn|o ab-|12345|678 a
        b
    3006 3007 safe:
      text: |
        abcd |efghi|jklmn|o ab-|12345|678 ab
    '3008':
      text: |
        abcd|efghi|jklmn|o ab-|12345|678 ab
- name: indent-of-markup
  template: |
    {% set text = {'a': 'x: y', 'b': '<&>'} | yaml(false) %}
    {{ text | indent(2) }}
    {{ [text | indent(2, true) is escaped] }}
  want:
    2017.7 2018.3:
      text: |2

        a: 'x: y'
          b: <&>
        [False]
    '2019.2':
      text: |2

        a: 'x: y'
          b: &lt;&amp;&gt;
        [True]
    3004 3006 3007 3008 safe:
      text: |2

        a: 'x: y'
          b: <&>
        [True]
- name: map-with-a-false-default
  template: |
    {{ [{}] | map(attribute='a', default=0) | map('default', 'none') | list }}
  want:
    '2017.7':
      error: 'SaltRenderError: Jinja error: Unexpected keyword argument ''default'' FilterArgumentError: Unexpected keyword argument ''default'' ; line 1'
    2018.3 2019.2:
      error: 'SaltRenderError: Jinja syntax error: Unexpected keyword argument ''default''; line 1'
    '3004':
      text: |
        ['none']
    3006 3007 3008 safe:
      text: |
        [0]
- name: folded-constants-become-str
  template: |
    {% set folded = ['a' | upper, 'a' ~ 'b', ('a' ~ 'b') | lower] %}{{ folded }} {{ ['a' | upper] }} {{ 1 > 2 < 3 }}
  want:
    2017.7 2018.3:
      text: |
        [u'A', u'ab', u'ab'] [u'A'] True
    '2019.2':
      text: |
        ['A', u'ab', 'ab'] [u'A'] True
    3004 3006 3007 3008 safe:
      text: |
        ['A', 'ab', 'ab'] ['A'] False
- name: test-argument-with-a-lookup
  template: |
    {{ 4 is divisibleby grains.num_cpus }}
  want:
    2017.7 2018.3 3004 3006 3007 3008 safe:
      text: |
        True
    '2019.2':
      error: 'SaltRenderError: Jinja syntax error: expected token ''end of print statement'', got ''.''; line 1'
- name: namespaces-in-a-tuple
  template: |
    {% set ns = namespace() %}{% set ns.a, ns.b = 1, 2 %}{{ ns.a + ns.b }}
  want:
    2017.7 2018.3:
      error: 'SaltRenderError: Jinja syntax error: expected token ''end of statement block'', got ''.''; line 1'
    2019.2 3004:
      error: 'SaltRenderError: Jinja syntax error: expected token ''end of statement block'', got '',''; line 1'
    3006 3007 3008 safe:
      text: |
        3
- name: every-branch-assigns-a-name-of-the-context
  template: |
    {% if grains.os %}{% set saltenv = saltenv ~ '!' %}{% elif false %}{% set saltenv = 1 %}{% else %}{% set saltenv = 2 %}{% endif %}{{ saltenv }}
  want:
    2017.7 2018.3 3006 3007 3008 safe:
      text: |
        base!
    2019.2 3004:
      error: 'SaltRenderError: Jinja variable ''saltenv'' is undefined'
- name: some-branches-assign-a-name-of-the-context
  template: |
    {% if not grains.os %}{% set saltenv = 1 %}{% elif false %}{% set b = 1 %}{% else %}{% set b = 2 %}{% endif %}{{ saltenv }} {{ b }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        base 2
- name: xml-escapes-by-place
  template: |
    {{ {'a': {'b': 'x\n"y"', 'c': ['"q"']} } | xml }}
  want:
    '2017.7':
      error: 'SaltRenderError: Jinja syntax error: no filter named ''xml''; line 1'
    2018.3 2019.2 3004 3006 3007 safe:
      text: |+
        <?xml version="1.0" ?>
        <a b="x
        &quot;y&quot;">
         <c>&quot;q&quot;</c>
        </a>

    '3008':
      text: |+
        <?xml version="1.0" ?>
        <a b="x&#10;&quot;y&quot;">
         <c>"q"</c>
        </a>

- name: scoped-block-reads-loop
  template: |
    {% for a in [1] %}{% block b scoped %}{{ a }}{{ loop.index }}{% endblock %}{% endfor %}
  want:
    2017.7 2018.3 2019.2 3004:
      error: 'SaltRenderError: Jinja variable ''loop'' is undefined'
    3006 3007 3008 safe:
      text: |
        11
- name: format-numbers-fields-with-a-path
  template: |
    {{ '{[0]}{}'.format([1], 2) }}
  want:
    2017.7 2018.3 2019.2 3008:
      text: |
        12
    '3004':
      text: |
        1[1]
    3006 3007 safe:
      error: 'SaltRenderError: Jinja error: '''' KeyError: '''' ; line 1'
- name: pprint-of-groups
  template: |
    {{ [{'k': 'a', 'v': 'x' * 70}] | groupby('k') | pprint }}
  want:
    2017.7 2018.3 2019.2 3004:
      text: |
        [('a',
          [{'k': 'a',
            'v': 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'}])]
    3006 3007 3008 safe:
      text: |
        [('a', [{'k': 'a', 'v': 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'}])]
- name: urlize-of-odd-domains
  template: |
    {{ 'ann@a_b.c-d ann@.a.b' | urlize }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        <a href="mailto:ann@a_b.c-d">ann@a_b.c-d</a> <a href="mailto:ann@.a.b">ann@.a.b</a>
    3004 3006 3007 3008 safe:
      text: |
        ann@a_b.c-d ann@.a.b
- name: configparser-key-with-a-delimiter
  only: 2018.3 2019.2 3004 3006 3007 3008
  template: |
    {{ salt['slsutil.serialize']('configparser', {'s': {'a=b': 'x'} }) }}
  want:
    2018.3 2019.2 3004 3006 3007:
      text: |+
        [s]
        a=b = x


    '3008':
      error: 'SaltRenderError: Jinja error: Cannot write key a=b; contains delimiter ='
