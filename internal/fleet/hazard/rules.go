// Package hazard names the known ways in which a tree's result depends on the release, and
// recognises them from the text that a template produced and the tags around it.
package hazard

// Rule is a known hazard. The zero Rule is none.
type Rule struct{ Name, Explanation string }

// The hazards. Their names are stable: users write them in .saltrender.yaml.
var (
	UnicodePrefix = Rule{"unicode-prefix",
		"Python 2 prints a unicode string inside a list or map as u'...', and 2018.3 makes every string unicode."}
	PythonRepr = Rule{"python-repr",
		"A Python object is printed as its repr, which differs between releases."}
	PrintedCollection = Rule{"printed-collection",
		"A list or map is printed as Python writes it, which each release's YAML loader reads in its own way."}
	DictOrder = Rule{"dict-order",
		"Python 2 keeps a plain dict in the order of its hash table, and Python 3 in the order of insertion."}
	LoopScope = Rule{"loop-scope",
		"In Jinja 2.8 a set inside a loop carries into the next pass; in Jinja 3 each pass starts afresh."}
	OperatorPrecedence = Rule{"operator-precedence",
		"Jinja 2.8 binds + < - < ~ < * < / < // < %, while Jinja 3 reads * / // % from left to right."}
	FloatDigits = Rule{"float-digits",
		"Python 2 prints a float to 12 digits, and Python 3 to as many as it needs."}
	Python2Method = Rule{"python2-method",
		"Python 3 has no iteritems, iterkeys, itervalues or has_key."}
	DictView = Rule{"dict-view",
		"In Python 3, keys(), values() and items() give views, which cannot be indexed, added or printed as lists."}
	MixedTypes = Rule{"mixed-types",
		"Python 2 orders values of unlike types; Python 3 refuses to."}
	PrivateAttribute = Rule{"private-attribute",
		"Newer releases render in a sandbox, which refuses attributes such as __class__."}
	MissingFilter = Rule{"missing-filter",
		"The filter or test is not in every release."}
	SerializerOutput = Rule{"serializer-output",
		"The releases' serializers quote, escape, fold and sort in different ways."}
	YAMLLoader = Rule{"yaml-loader",
		"The text is the same, but the releases' YAML loaders read it differently."}
	SLSPaths = Rule{"sls-paths",
		"tpldir, tplfile, slspath and their kin are worked out differently in 3007."}
	VersionCheck = Rule{"version-check",
		"The template asks which release it runs on."}
	LeadingZero = Rule{"leading-zero",
		"Jinja 2.8 reads 0600 as the decimal number 600, and Jinja 3 rejects it."}
	IndentFilter = Rule{"indent-filter",
		"Jinja 2.8's indent pads blank lines and drops the last line end; Jinja 3's does neither."}
	BytesValue = Rule{"bytes-value",
		"In Python 3, encode() gives bytes, which no longer pass for text."}
	MissingFunction = Rule{"missing-function",
		"The salt function, or one of its arguments, is not in every release."}
	RequisiteRules = Rule{"requisite-rules",
		"The releases match requisites by different rules: bare IDs, modules, and the SLS files that an SLS includes."}
	FileContents = Rule{"file-contents",
		"The releases turn the same contents argument into different bytes."}
)

// The hazards that only lint reports.
var (
	RetypedString = Rule{"retyped-string",
		"A string is printed without quotes, so YAML reads it as a number, a boolean or a collection."}
	BrokenString = Rule{"broken-string",
		"A printed string holds YAML's own punctuation or several lines, so it is cut, changed or rejected."}
	ContentsMap = Rule{"contents-map",
		"YAML reads contents as a map, so Salt writes OrderedDict(...) to the file."}
	ByteOrderMark = Rule{"byte-order-mark",
		"Behind a byte-order mark Salt does not see the #! line, and renders the file with its default pipe."}
	SyntaxError = Rule{"syntax-error",
		"The file is not valid Jinja or YAML for this release."}
	RenderError = Rule{"render-error",
		"Salt fails here for the minions that are listed."}
	MissingRequisite = Rule{"missing-requisite",
		"A requisite names a state that does not exist."}
	MissingExtend = Rule{"missing-extend",
		"An extend names a state that does not exist."}
	MissingInclude = Rule{"missing-include",
		"An include or a top file names an SLS that no root holds."}
	MissingSource = Rule{"missing-source",
		"A salt:// source names a file that no root holds."}
	RequisiteCycle = Rule{"requisite-cycle",
		"States wait for each other in a ring, so none of them runs."}
)
