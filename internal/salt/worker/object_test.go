package worker_test

import (
	"testing"

	"github.com/saltrender/saltrender/internal/support/treetest"
)

func TestTemplatesUseObjectsThatStayInPython(t *testing.T) {
	options := withModule(t, `
import datetime

class Rack:
    def __len__(self): return 2
    def __iter__(self): return iter([4, 7])
    def __contains__(self, slot): return slot == 'top'
    def __getitem__(self, slot): return slot * 2
    def __repr__(self): return '<rack>'

def rack(): return Rack()
def noon(): return datetime.datetime(2024, 2, 29, 12, tzinfo=datetime.timezone(datetime.timedelta(hours=2)))
def later(time): return time + datetime.timedelta(days=1)
`)
	options.Dialect = "3006"
	const rack = "{% set rack = salt.own.rack() %}"
	wantText(t, options, rack+"{{ rack | length }} {{ 'top' in rack }} {{ 4 in rack }} {{ rack[3] }} {{ [rack] }} {{ {rack: 'kept'}[rack] }}", "2 True False 6 [<rack>] kept")
	wantText(t, options, "{{ salt.own.later(salt.own.noon()).isoformat() }}", "2024-03-01T12:00:00+02:00")
	_, err := render(t, options, rack+"{{ rack | abs }}")
	treetest.WantReport(t, err, "'Rack'")
}
