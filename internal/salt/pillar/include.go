package pillar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
)

const includeKey = value.Str("include")

// includer is a rendered pillar file that has an include key.
type includer struct {
	file *source.File
	sls  slsName
	data *value.Dict
}

// inclusion is one entry of an include list.
type inclusion struct {
	reference
	path     string      // the path below which the included data goes
	defaults *value.Dict // variables for the included file
}

// withIncludes merges a file with those that it includes.
func (c *compiler) withIncludes(own includer, defaults *value.Dict) (*value.Dict, error) {
	entries, isList := own.data.Find(includeKey).(*value.List)
	if !isList {
		c.fail(fmt.Sprintf("Include Declaration in SLS '%s' is not formed as a list", own.sls.name),
			source.Errorf(own.data.PosOf(includeKey), "include must be a list of SLS names").WithKind(source.InvalidState))
		return own.data, nil
	}
	if err := c.rt.Budget.Enter(); err != nil {
		return nil, source.Place(own.data.PosOf(includeKey), err)
	}
	defer c.rt.Budget.Leave()
	// As in Salt, one entry's defaults carry over to the plain names after it.
	entry := inclusion{defaults: defaults}
	own.data.Delete(includeKey)
	var layers []*value.Dict
	for i, item := range entries.Items {
		entry.origin = entries.OriginAt(i)
		if err := entry.parse(item); err != nil {
			return nil, err
		}
		for _, name := range c.includedNames(own, entry.reference) {
			layer, err := c.included(slsName{own.sls.env, name}, entry)
			if err != nil {
				return nil, err
			}
			if layer.Len() > 0 {
				layers = append(layers, c.nest(entry, layer))
			}
		}
	}
	at := len(layers)
	if c.enabled("pillar_includes_override_sls") {
		at = 0
	}
	layers = slices.Insert(layers, at, c.unshared(own.data))
	return saltdata.MergeAll(c.rt, layers[0], layers[1:], c.strategy)
}

func (i *inclusion) parse(item value.Value) error {
	i.path = ""
	if entry, isMap := item.(*value.Dict); isMap && entry.Len() > 0 {
		item = entry.Keys()[0]
		options, isMap := entry.Find(item).(*value.Dict)
		if !isMap {
			return source.Errorf(entry.PosOf(item), "an included SLS may be followed only by a map of key and defaults")
		}
		i.defaults, _ = options.Get("defaults").(*value.Dict)
		i.path, _ = value.AsString(options.Get("key"))
	}
	var isText bool
	i.name, isText = value.AsString(item)
	if !isText {
		return source.Errorf(i.pos(), "include lists a %s, where it needs an SLS name", item.Type())
	}
	return nil
}

// includedNames resolves a relative name or a glob. Salt tries it both as absolute and as
// relative, and so includes an ordinary name twice.
func (c *compiler) includedNames(own includer, wanted reference) []string {
	name := wanted.name
	if !c.rt.Pillar.IncludeGlobs {
		return []string{name}
	}
	names := c.matching(own.sls.env, strings.ReplaceAll(strings.TrimLeft(name, "."), "/", "."), wanted)
	if !c.rt.Pillar.RelativeIncludes {
		return names
	}
	if relative, isRelative := strings.CutPrefix(name, "."); isRelative {
		parts := strings.Split(own.sls.name, ".")
		if !strings.HasSuffix(own.file.Name, "/init.sls") {
			parts = parts[:len(parts)-1]
		}
		name = strings.Join(append(parts, relative), ".")
	}
	names = append(names, c.matching(own.sls.env, name, wanted)...)
	if len(names) == 0 {
		return []string{name}
	}
	return names
}

// included renders each file once. Included again, it gives nothing, or its own data without its includes.
func (c *compiler) included(sls slsName, entry inclusion) (data *value.Dict, err error) {
	data, again := c.rendered[sls]
	switch {
	case !again:
		data, err = c.renderSLS(sls, entry.reference, entry.defaults)
	case !c.rt.Pillar.RepeatedIncludes:
		return nil, nil
	}
	if data != nil && data == c.rendered[sls] {
		data = c.unshared(data)
	}
	return data, err
}

// unshared is data that a merge may take over, though a later include may want the original.
func (c *compiler) unshared(data *value.Dict) *value.Dict {
	if !c.rt.Pillar.RepeatedIncludes {
		return data
	}
	return value.Clone(data).(*value.Dict)
}

func (c *compiler) nest(entry inclusion, data *value.Dict) *value.Dict {
	if entry.path == "" {
		return data
	}
	for _, part := range slices.Backward(strings.Split(entry.path, ":")) {
		outer := c.rt.NewDict(value.Plain)
		outer.SetAt(c.literal(part), data, entry.origin)
		data = outer
	}
	return data
}
