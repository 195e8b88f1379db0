package value

// ToDict is Python's dict(...) or OrderedDict(...).
func (rt *Runtime) ToDict(kind DictKind, args Args) (*Dict, error) {
	d := rt.NewDict(kind)
	return d, rt.updateDict(d, args)
}

// updateDict is Python's d.update(...).
func (rt *Runtime) updateDict(d *Dict, args Args) error {
	if len(args.Positional) > 1 {
		return TypeError.New("%s expected at most 1 argument, got %d", d.Type(), len(args.Positional))
	}
	switch from := args.At(0).(type) {
	case nil:
	case *Dict:
		if err := rt.Budget.Steps(from.Len()); err != nil {
			return err
		}
		rt.update(d, from)
	case *Undefined:
		// Python 2 ignores the failure to find its keys, and goes on to iterate over it.
		if !from.Lenient || !rt.Python.ClassicObjects {
			return from.Fail()
		}
	default:
		if err := rt.storePairs(d, from); err != nil {
			return err
		}
	}
	if len(args.Keywords) > 0 {
		keywords := rt.KeywordDict(args.Keywords)
		if keywords.hashed && d.Kind != Plain {
			// OrderedDict is written in Python, so its keywords pass through one more hash table.
			passed := rt.NewDict(Plain)
			for name, v := range keywords.Stored() {
				passed.SetAt(name, v, rt.Env.CallSite)
			}
			keywords = passed
		}
		rt.update(d, keywords)
	}
	return rt.Budget.AllowItems(d.Len())
}

func (rt *Runtime) update(d, from *Dict) {
	if rt.Env.Tracer != nil {
		for e := range from.Entries() {
			rt.NoteOverride(d, e)
		}
	}
	d.Update(from)
}

// KeywordDict is the dict in which a function receives keyword arguments.
func (rt *Runtime) KeywordDict(keywords []Keyword) *Dict {
	d := rt.NewDict(Plain)
	d.Reserve(len(keywords))
	for _, keyword := range keywords {
		if keyword.Key == nil {
			keyword.Key = rt.NativeIfASCII(keyword.Name)
		}
		d.SetAt(keyword.Key, keyword.Value, rt.Env.CallSite)
	}
	return d
}

func (rt *Runtime) storePairs(d *Dict, iterable Value) error {
	pairs, err := rt.Collect(iterable)
	if err != nil {
		return err
	}
	for i, item := range pairs {
		pair, err := rt.Collect(item)
		switch {
		case Caught(err, TypeError):
			return TypeError.New("cannot convert dictionary update sequence element #%d to a sequence", i)
		case err != nil:
			return err
		case len(pair) != 2:
			return ValueError.New("dictionary update sequence element #%d has length %d; 2 is required", i, len(pair))
		}
		if err := CheckKey(pair[0]); err != nil {
			return err
		}
		d.SetAt(pair[0], pair[1], rt.Env.CallSite)
	}
	return nil
}
