// Package yamlio reads and writes YAML as Salt does.
//
// Loading has three steps. A lexical pass (outline*.go) applies the rules in which Salt's scanners
// differ from yaml.v3's, and writes the document's outline: the same YAML without comments, and
// with an empty string in place of each scalar that needs no decoding. yaml.v3 parses the outline
// (parse.go), and a walk of its nodes puts the scalars back (compose.go). Then the values are
// constructed by YAML 1.1's rules and Salt's (construct*.go).
//
// Documents that differ only in their scalars have the same outline, so they share one parse.
package yamlio

import (
	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Loader names one of the places where Salt reads YAML.
type Loader uint8

// The loaders. What each does depends on the dialect.
const (
	SLS              Loader = iota // the yaml renderer; data that is false becomes an empty dict
	OldSLS                         // the yaml renderer with the option use_yamlloader_old
	Filter                         // load_yaml, with the copy that it makes of what it loaded
	Safe                           // salt.utils.yaml.safe_load, or PyYAML's where Salt has none
	Stock                          // PyYAML's own constructor, on the scanner that Salt's loader has
	Config                         // the minion config
	Argument                       // Salt's loader with plain dicts, which reads a call's arguments
	Serializer                     // salt.serializers.yaml
	Yamlex                         // the yamlex renderer; data that is false becomes an empty dict
	YamlexSerializer               // salt.serializers.yamlex
	ownInput                       // our own files, which read alike in every dialect
)

// loadRules are what a loader does in a dialect.
type loadRules struct {
	scanRules
	dict value.DictKind

	decimalModes    bool // 0644 is 644
	uniqueKeys      bool // a key may not repeat, and a merge leaves out the keys that the map has
	unwrapsLiterals bool
	unicodeOnly     bool
	textTimestamps  bool
	unicodeTag      bool // !!python/unicode
	encryptedTag    bool
	padsBinary      bool
	omapIsMap       bool
	recodes         bool // the data is then copied, which parts aliases and makes tuples lists and bytes text
	aggregates      bool // yamlex
	neverEmpty      bool
	logsAsASCII     bool
}

func (l Loader) rules(d *dialect.Dialect) loadRules {
	libyaml, pure := scanRules{strict: d.PyYAML.EarlyLibyaml}, scanRules{pure: true, strict: d.PyYAML.StrictScanner}
	stock := loadRules{scanRules: pure}
	if d.Loader.UsesLibyaml {
		stock.scanRules = libyaml
	}
	salt := stock
	salt.rereadsLiterals, salt.unwrapsLiterals = d.Loader.RereadsLiterals, d.Loader.UnwrapsLiterals
	salt.unicodeOnly, salt.textTimestamps = d.Loader.TextOnly, d.Loader.TextOnly
	salt.padsBinary = d.Loader.PadsBinary && l != OldSLS
	salt.decimalModes, salt.uniqueKeys, salt.unicodeTag = true, true, true
	// The yaml renderer changes the loader's class for good, and only the config is read before it has run.
	salt.omapIsMap = l != Config

	switch l {
	case SLS, OldSLS:
		if l == OldSLS && d.Loader.OldLoaderIsPure {
			salt.scanRules = pure
		}
		salt.unwrapsLiterals = salt.unwrapsLiterals || l == OldSLS
		salt.dict, salt.neverEmpty, salt.logsAsASCII = value.Ordered, true, d.Loader.LogsAsASCII
		return salt
	case Argument:
		return salt
	case Filter, Safe, Config:
		salt.recodes = l == Filter
		if d.Loader.OwnSafeLoad {
			return salt
		}
	case Serializer:
		return loadRules{scanRules: libyaml, encryptedTag: d.Loader.EncryptedTag}
	case Yamlex, YamlexSerializer:
		return loadRules{scanRules: libyaml, dict: value.Ordered, aggregates: true, omapIsMap: true, neverEmpty: l == Yamlex}
	case ownInput:
		return loadRules{dict: value.Ordered, decimalModes: true, uniqueKeys: true, unicodeOnly: true, textTimestamps: true, unicodeTag: true}
	}
	return stock
}

// Load reads the one document in text. The result is the caller's own, and its entries and items
// have their origins in text. An error is a *source.Error.
func Load(rt *value.Runtime, text *source.Text, loader Loader) (value.Value, error) {
	if loader == Yamlex || loader == YamlexSerializer {
		rt.LoadedYamlex = true
	}
	if rt.Env.Observer != nil && len(text.Pieces) > 0 {
		return rt.Env.Observer.Load(text, func(text *source.Text) (value.Value, error) { return sharedMemo().load(rt, text, loader) })
	}
	return sharedMemo().load(rt, text, loader)
}

// LoadString is Load for text that comes from no file.
func LoadString(rt *value.Runtime, text string, loader Loader) (value.Value, error) {
	return Load(rt, &source.Text{String: text}, loader)
}

// loadAfresh does the work of Load. The parses that it can reuse are in shapes, which may be nil.
func loadAfresh(rt *value.Runtime, text *source.Text, rules loadRules, shapes *shapeCache) (document, error) {
	w := workspaces.Get().(*workspace)
	defer w.release()
	data, err := w.load(rt, text, rules, shapes)
	return document{data: data, size: len(text.String) + w.expanded.nodes*dataBytesPerNode}, err
}

func (w *workspace) load(rt *value.Runtime, text *source.Text, rules loadRules, shapes *shapeCache) (value.Value, error) {
	if err := rt.Budget.AllowBytes(len(text.String)); err != nil {
		return nil, placeAt(text, 0, err)
	}
	root, err := w.compose(rt, text, rules.scanRules, shapes)
	if err != nil {
		return nil, err
	}
	data := value.None
	if root != nil {
		if data, err = construct(rt, text, rules, root); err != nil {
			return nil, err
		}
	}
	if whole, isText := data.(value.Str); isText && rules.logsAsASCII && !value.IsASCII(string(whole)) {
		return nil, placeAt(text, root.offset, value.UnicodeError.New("this Salt cannot render a document that is only text, unless the text is ASCII"))
	}
	if rules.neverEmpty && !value.Truthy(data) {
		return rt.NewDict(value.Plain), nil
	}
	return data, nil
}
