package highstate

import (
	"github.com/saltrender/saltrender/internal/python/value"
)

// lowData is the chunks as the functions that show them give them, unless there was an error in making them.
// Each has a copy of its data.
func (r *Result) lowData(chunks []Chunk, err error) (*value.List, error) {
	if err != nil {
		return nil, err
	}
	if r.rt.States.Requisites.Graph {
		return r.newGraph(chunks).lowData()
	}
	list := value.NewList(make([]value.Value, len(chunks))...)
	for i, chunk := range chunks {
		if list.Items[i], err = r.rt.DeepCopy(chunk.Data); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// lowData lists a state twice if it has a trial.
func (g *graph) lowData() (*value.List, error) {
	if err := g.err(); err != nil {
		return nil, err
	}
	list, shown := value.NewList(), make(map[*step]*value.Dict, len(g.ordered))
	for _, n := range g.ordered {
		if shown[n.step] == nil {
			copied, err := g.rt.DeepCopy(n.Data)
			if err != nil {
				return nil, err
			}
			shown[n.step] = dictOf(copied)
			g.addBookkeeping(shown[n.step], g.byState[n.progress])
		}
		list.Append(shown[n.step])
	}
	return list, nil
}

// addBookkeeping makes the changes to a state's data that building the graph makes in Salt.
func (g *graph) addBookkeeping(data *value.Dict, n *node) {
	for _, kind := range []string{"watch", "watch_any"} {
		if acting := g.actsAs(n.State, kind); acting != kind && data.Get(kind) != nil {
			required, _ := data.Get(acting).(*value.List)
			data.Set(g.text(acting), appended(required, itemsOf(data.Delete(value.Str(kind)))...))
		}
	}
	if n.hasPrereq {
		data.Set(g.text("__prerequiring__"), value.Bool(true))
	}
	if n.trialNode != nil {
		data.Set(g.text("__prereq__"), value.Bool(true))
	}
}
