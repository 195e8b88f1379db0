package outputter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// StateOutputs lists the values of the state_output option.
var StateOutputs = []string{"full", "terse", "mixed", "changes", "full_id", "terse_id", "mixed_id", "changes_id"}

// stateReport is one state of a mocked run, which changes nothing and takes no time.
type stateReport struct {
	module, id, name, function string
	comment, started           string
	number                     value.Int
	failed                     bool
}

// formatHighstate prints a mocked run, or the list of errors that kept it from starting.
func formatHighstate(rt *value.Runtime, opts *value.Dict, result value.Value) (string, error) {
	var out strings.Builder
	out.WriteString(Host + ":\n")
	if errors, failed := result.(*value.List); failed {
		lines, err := joinLines(rt, "----------\n    ", errors.Items)
		return out.String() + "    Data failed to compile:\n" + strings.ReplaceAll(lines, "\x1b", "?"), err
	}
	style, _ := value.AsString(opts.Get("state_output"))
	style, byID := strings.CutSuffix(strings.ToLower(cmp.Or(style, "full")), "_id")
	if !slices.Contains(StateOutputs, style) {
		return "", value.Unsupported.New("state_output: %s is not supported", style).
			WithAdvice("choose one of " + strings.Join(StateOutputs, ", "))
	}
	isOn := func(option string) bool { return opts.Get(option) == nil || value.Truthy(opts.Get(option)) }
	verbose := isOn("state_verbose") && !value.Truthy(opts.Get("state_output_diff"))
	reports, failures := reportsOf(result), 0
	for _, r := range reports {
		if byID {
			r.name = r.id
		}
		if !isOn("state_output_profile") {
			r.started = ""
		}
		if r.failed {
			failures++
		}
		switch {
		case !r.failed && !verbose:
		case style == "terse" || style != "full" && !r.failed:
			r.writeTerse(&out, rt.Serializers.DashesBeforeTimes)
		default:
			r.writeFull(&out)
		}
	}
	writeSummary(&out, len(reports)-failures, failures, isOn("state_output_profile"))
	return out.String(), nil
}

// StatesFailed reports whether Salt counts a run as failed, as it does one with no states.
func StatesFailed(result value.Value) bool {
	reports := reportsOf(result)
	return len(reports) == 0 || slices.ContainsFunc(reports, func(r stateReport) bool { return r.failed })
}

func reportsOf(result value.Value) []stateReport {
	run, _ := result.(*value.Dict)
	var reports []stateReport
	for tag := range run.Names() {
		fields, _ := run.Get(tag).(*value.Dict)
		parts := strings.Split(tag, "_|-")
		if len(parts) < 4 {
			continue
		}
		r := stateReport{module: parts[0], id: parts[1], name: parts[2], function: parts[3], failed: !value.Truthy(fields.Get("result"))}
		r.comment, _ = value.AsString(fields.Get("comment"))
		r.started, _ = value.AsString(fields.Get("start_time"))
		r.number, _ = fields.Get("__run_num__").(value.Int)
		reports = append(reports, r)
	}
	slices.SortStableFunc(reports, func(a, b stateReport) int { return cmp.Compare(a.number, b.number) })
	return reports
}

func (r stateReport) writeTerse(out *strings.Builder, dashesFirst bool) {
	result, times := "Clean", " Started: - %s Duration: 0.0 ms"
	if r.failed {
		result = "Failed"
	}
	if dashesFirst {
		times = " - Started: %s - Duration: 0.0 ms"
	}
	fmt.Fprintf(out, "  Name: %s - Function: %s.%s - Result: %s", r.name, r.module, r.function, result)
	if r.started != "" {
		fmt.Fprintf(out, times, r.started)
	}
	out.WriteByte('\n')
}

func (r stateReport) writeFull(out *strings.Builder) {
	field := func(label, text string) { fmt.Fprintf(out, "%12s: %s\n", label, text) }
	out.WriteString("----------\n")
	field("ID", r.id)
	field("Function", r.module+"."+r.function)
	if r.name != r.id {
		field("Name", r.name)
	}
	if r.failed {
		field("Result", "False")
	} else {
		field("Result", "True")
	}
	field("Comment", strings.ReplaceAll(strings.TrimSpace(r.comment), "\n", "\n"+strings.Repeat(" ", 14)))
	if r.started != "" {
		field("Started", r.started)
		field("Duration", "0.0 ms")
	}
	field("Changes", "  ")
}

func writeSummary(out *strings.Builder, succeeded, failed int, timed bool) {
	width := len("Succeeded: ")
	if most := max(succeeded, failed); most > 0 {
		width += len(fmt.Sprint(most))
	}
	rule := strings.Repeat("-", width)
	fmt.Fprintf(out, "\nSummary for %s\n%s\n", Host, rule)
	fmt.Fprintf(out, "Succeeded: %*d\nFailed: %*d\n", width-len("Succeeded: "), succeeded, width-len("Failed: "), failed)
	fmt.Fprintf(out, "%s\nTotal states run: %*d\n", rule, width-7, succeeded+failed)
	if timed {
		fmt.Fprintf(out, "Total run time: %*s ms\n", width-5, "0.000")
	}
}
