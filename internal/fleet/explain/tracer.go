package explain

import (
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// tracer is the value.Tracer of a run. It gives each scalar that a template meets a history.
type tracer struct {
	account   *account.Account
	histories map[identity]*history
	bySlot    map[slot]*history    // finds a history again after a conversion has made a new scalar
	known     map[value.Value]bool // the maps and lists whose members have histories
	overrides map[source.Origin][]override
	printings map[*source.Site]moment
	last      map[*value.Expression]carried
	variables *value.Dict // of the template that started last
	time      int
	keysSeen  moment // its time counts the keys that the account had for its render
}

// history is where a scalar came from, and what it went through.
type history struct {
	value value.Value
	// It was either found in a map or a list, or made by an expression.
	slot
	key      value.Value // that it stood under
	made     *evaluation
	captured *source.Text // the text itself, if a macro or a block wrote it

	data     account.Data // set, with path, if the minion has it
	path     string
	carriers []*evaluation
	overrode []override
	repeats  []*history // of a key: the equal keys of the maps that its own was laid over
}

// slot is the key or the value of an entry, or an item.
type slot struct {
	origin source.Origin
	isKey  bool
}

// moment orders what happens within one render.
type moment struct {
	render *account.Render
	time   int
}

func (m moment) follows(earlier moment) bool {
	return m.render == earlier.render && m.time >= earlier.time
}

// evaluation is one run of an expression.
type evaluation struct {
	*value.Expression
	moment
	operands []value.Value
	function string        // of the salt object, if it called one
	keys     []account.Key // that the function read
}

// override is an entry that another replaced.
type override struct {
	value.Entry
	moment
}

// carried is a result that has been told of the expression that gave it.
type carried struct {
	render *account.Render
	result value.Value
}

func newTracer(a *account.Account) *tracer {
	return &tracer{
		account: a, histories: map[identity]*history{}, bySlot: map[slot]*history{}, known: map[value.Value]bool{},
		overrides: map[source.Origin][]override{}, printings: map[*source.Site]moment{}, last: map[*value.Expression]carried{},
	}
}

func (t *tracer) now() moment {
	t.time++
	if len(t.account.Renders) == 0 {
		return moment{time: t.time}
	}
	return moment{t.account.Renders[len(t.account.Renders)-1], t.time}
}

func (t *tracer) historyOf(v value.Value) *history { return t.histories[identityOf(v)] }

// Given implements value.Tracer.
func (t *tracer) Given(variables *value.Dict) {
	t.variables = variables
	for e := range variables.Entries() {
		if e.Origin.Known() {
			variables.Replace(e.Key, t.followMember(e, false, nil))
		}
	}
}

// Printed implements value.Tracer.
func (t *tracer) Printed(site *source.Site) { t.printings[site] = t.now() }

// Overrode implements value.Tracer.
func (t *tracer) Overrode(old, now value.Entry) {
	replaced := override{old, t.now()}
	if key := t.historyOf(now.Key); key != nil && !slices.Contains(key.repeats, t.historyOf(old.Key)) {
		key.repeats = append(key.repeats, t.historyOf(old.Key))
	}
	if h := t.historyOf(now.Value); h != nil {
		h.overrode = append(h.overrode, replaced)
	} else if now.Origin.Known() && (old.Value != now.Value || !value.HasMembers(now.Value)) {
		t.overrides[now.Origin] = append(t.overrides[now.Origin], replaced)
	}
}

// Evaluated implements value.Tracer.
func (t *tracer) Evaluated(told value.Evaluation) value.Value {
	v := told.Result
	isNew := t.historyOf(v) == nil && !t.known[v]
	if !isNew && (told.Kind == value.Lookup || told.Kind == value.Operation) {
		return v
	}
	if isNew && told.Kind == value.Lookup && told.Name != "" {
		// Python 2 decodes a variable as the template reads it.
		if given := t.variables.Entry(value.Str(told.Name)); given.Origin.Known() && !value.HasMembers(v) && value.Alike(given.Value, v) {
			return t.followMember(value.Entry{Key: given.Key, Value: v, Origin: given.Origin}, false, nil)
		}
	}
	e := t.evaluationOf(told)
	if isNew || told.Kind == value.InlineIf && !value.HasMembers(v) {
		v = t.follow(v, &history{made: e})
		if h := t.historyOf(v); h != nil && len(told.Pieces) > 0 {
			text, _ := value.AsString(v)
			h.captured = &source.Text{String: text, Pieces: slices.Clone(told.Pieces)}
		}
	}
	t.noteCarrier(e, v)
	return v
}

func (t *tracer) evaluationOf(told value.Evaluation) *evaluation {
	e := &evaluation{Expression: told.Expression, moment: t.now(), operands: slices.Clone(told.Operands)}
	if e.Kind == value.InlineIf {
		slices.Reverse(e.operands) // the value matters more than the test
	}
	if e.Kind != value.Call || e.render == nil {
		return e
	}
	if calls := e.render.Calls; len(calls) > 0 && calls[len(calls)-1].Pos == e.Pos {
		if t.keysSeen.render != e.render {
			t.keysSeen = moment{render: e.render}
		}
		e.function = calls[len(calls)-1].Name
		e.keys = slices.DeleteFunc(slices.Clone(e.render.Keys[t.keysSeen.time:]), func(key account.Key) bool { return key.Pos != e.Pos })
		t.keysSeen.time = len(e.render.Keys)
	}
	return e
}

// follow starts a scalar's history, or those of all that a map or a list holds. It returns the value to use from now on.
func (t *tracer) follow(v value.Value, h *history) value.Value {
	if value.HasMembers(v) {
		t.followMembers(v, h.made)
		return v
	}
	own := distinct(v)
	if own == nil {
		return v
	}
	if generator, isLazy := v.(*value.Generator); isLazy {
		next := generator.Yield
		generator.Yield = func() (value.Value, error) {
			item, err := next()
			return t.followMember(value.Entry{Value: item}, false, h.made), err
		}
	}
	h.value, t.histories[identityOf(own)] = own, h
	return own
}

// followMembers changes a map or a list in place. A member with no origin counts as made by the evaluation, which may be nil.
func (t *tracer) followMembers(container value.Value, e *evaluation) {
	if t.known[container] || !value.HasMembers(container) {
		return
	}
	t.known[container] = true
	dict, isDict := container.(*value.Dict)
	items, _ := value.AsSequence(container)
	for i, member := range slices.Collect(value.Members(container)) {
		if isDict {
			dict.Replace(member.Key, t.followMember(member, false, e))
		} else {
			items[i] = t.followMember(member, false, e)
		}
	}
	if isDict {
		dict.ReplaceKeys(func(key value.Value) value.Value {
			return t.followMember(value.Entry{Key: key, Value: key, Origin: dict.OriginOf(key)}, true, e)
		})
	}
}

func (t *tracer) followMember(member value.Entry, isKey bool, e *evaluation) value.Value {
	v, at := member.Value, slot{member.Origin, isKey}
	h, earlier := t.historyOf(v), t.bySlot[at]
	switch {
	case h != nil:
	case !at.origin.Known() || value.HasMembers(v):
		return t.follow(v, &history{made: e})
	case earlier != nil && value.Alike(earlier.value, v):
		v = distinct(v)
		h, t.histories[identityOf(v)] = earlier, earlier
	default:
		h = &history{slot: at, key: member.Key}
		v = t.follow(v, h)
	}
	if at.origin.Known() {
		t.bySlot[at] = h
	}
	return v
}

// name tells each scalar of the pillar or the grains its path.
func (t *tracer) name(data account.Data, v value.Value, path string) {
	t.followMembers(v, nil)
	for i, member := range slices.Collect(value.Members(v)) {
		below := secrets.Below(path, keyText(member, i))
		for _, part := range []value.Value{member.Key, member.Value} {
			if h := t.historyOf(part); h != nil && h.data == "" {
				h.data, h.path = data, below
			}
		}
		t.name(data, member.Value, below)
	}
}

// keyText is a member's part of a path.
func keyText(member value.Entry, index int) string {
	if member.Key == nil {
		return strconv.Itoa(index)
	}
	return value.Show(member.Key)
}

// noteCarrier tells the scalars that a merge, a function or a choice passed on.
func (t *tracer) noteCarrier(e *evaluation, result value.Value) {
	switch {
	case e.Kind == value.Lookup:
	case slices.Contains([]string{"update", "append", "extend"}, e.Name) && e.function == "" && len(e.operands) > 0:
		for _, given := range e.operands[1:] {
			t.carry(e, given)
		}
	case e.function == "" && len(t.grainsIn(e)) == 0:
	case t.last[e.Expression] == carried{e.render, result} && !strings.Contains(e.function, "merge") && !strings.Contains(e.function, "update"):
		// A loop may fetch the same large map again and again.
	default:
		t.last[e.Expression] = carried{e.render, result}
		t.carryUnchosen(e)
		t.carry(e, result)
	}
}

// carryUnchosen is for the merge argument of filter_by, which is laid on whatever the grain chooses.
func (t *tracer) carryUnchosen(e *evaluation) {
	if table := slices.IndexFunc(e.operands, value.HasMembers); table >= 0 && e.chooses() {
		merging := *e
		merging.keys = nil
		for _, operand := range e.operands[table+1:] {
			if value.HasMembers(operand) {
				t.carry(&merging, operand)
			}
		}
	}
}

func (e *evaluation) chooses() bool { return strings.HasSuffix(e.function, ".filter_by") }

// grainsIn lists the grains by which a lookup such as map[grains.os] chose.
func (t *tracer) grainsIn(e *evaluation) (grains []*history) {
	if (e.Kind == value.ComputedLookup || e.Name == "get") && len(e.operands) > 1 {
		if h := t.historyOf(e.operands[1]); h != nil && h.data == account.Grains {
			grains = append(grains, h)
		}
	}
	return grains
}

func (t *tracer) carry(e *evaluation, v value.Value) {
	eachScalar(v, func(member value.Entry) {
		for _, part := range []value.Value{member.Key, member.Value} {
			if h := t.historyOf(part); h != nil && h.made != e && (len(h.carriers) == 0 || h.carriers[len(h.carriers)-1].time != e.time) {
				h.carriers = append(h.carriers, e)
			}
		}
	})
}

// eachScalar visits v if it is a scalar, and otherwise every member at any depth that is one.
func eachScalar(v value.Value, visit func(value.Entry)) {
	seen := map[value.Value]bool{}
	var descend func(value.Entry)
	descend = func(e value.Entry) {
		if !value.HasMembers(e.Value) {
			visit(e)
		} else if !seen[e.Value] {
			seen[e.Value] = true
			for member := range value.Members(e.Value) {
				descend(member)
			}
		}
	}
	descend(value.Entry{Value: v})
}
