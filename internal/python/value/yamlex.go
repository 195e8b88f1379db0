package value

import (
	"slices"
	"strings"
)

// SLSString is a string that yamlex loaded. It is a string in all but its str and repr, which are
// quoted YAML. Whatever is made from it is an ordinary string.
type SLSString struct {
	Plain  Value // a Str or a ByteStr
	Quoted string
}

func (*SLSString) Type() string { return "SLSString" }

func (s *SLSString) Repr(*Runtime) (string, error) { return s.Quoted, nil }
func (s *SLSString) Hash() int64                   { return Hash(s.Plain) }
func (s *SLSString) Equal(other Value) bool        { return equalScalars(s.Plain, Bare(other)) }

// Bare is the ordinary string in an SLSString, and any other value itself.
func Bare(v Value) Value {
	if s, ok := v.(*SLSString); ok {
		return s.Plain
	}
	return v
}

// yamlexFilters are the filters that are known to treat yamlex's classes as Salt's do.
const yamlexFilters = " base64_encode batch capitalize center count d default dictsort e escape first float format groupby" +
	" indent int is_ip is_ipv4 is_list items join json last length list load_json lower map max md5 min quote reject" +
	" rejectattr replace reverse safe select selectattr sequence sha256 slice sort string to_bool tojson traverse trim" +
	" truncate unique upper yaml_dquote yaml_encode yaml_squote "

// selfReturning are the methods of a string that may give back the very object, class and all.
const selfReturning = " format format_map partition rpartition "

// admitYamlex is the arguments of a call that may hold yamlex's classes, or a refusal.
func (rt *Runtime) admitYamlex(b *Builtin, args Args) (Args, error) {
	listed := " " + b.Name + " "
	if s, ok := args.At(0).(*SLSString); ok && rt.MethodOf(s, b.Name) == b {
		if strings.Contains(selfReturning, listed) {
			return args, refuseYamlex("the method " + b.Name)
		}
		args.Positional = append([]Value{s.Plain}, args.From(1)...)
	}
	if rt.Env.Library.Filters[b.Name] == b && !strings.Contains(yamlexFilters, listed) && holdsYamlex(args) {
		return args, refuseYamlex("the filter " + b.Name)
	}
	return args, nil
}

func holdsYamlex(args Args) bool {
	pending, seen := slices.Clone(args.Positional), map[Value]bool{}
	for _, keyword := range args.Keywords {
		pending = append(pending, keyword.Value)
	}
	for i := 0; i < len(pending); i++ {
		v := pending[i]
		if seen[v] {
			continue
		}
		seen[v] = true
		switch v := v.(type) {
		case *SLSString:
			return true
		case *Dict:
			if v.Yamlex {
				return true
			}
			pending = append(pending, v.View(ViewItems).Collect()...)
		case *List:
			if v.Aggregated {
				return true
			}
			pending = append(pending, v.Items...)
		case *Tuple:
			pending = append(pending, v.Items...)
		case *DictView:
			pending = append(pending, v.Collect()...)
		}
	}
	return false
}

func refuseYamlex(use string) error {
	return Unsupported.New("%s cannot be reproduced for data from a #!yamlex file, whose strings and maps Salt treats specially", use).
		WithAdvice("make it ordinary data first, with |json|load_json")
}
