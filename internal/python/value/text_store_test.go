package value

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
)

func TestStoredStringsKeepTheirTypeAndText(t *testing.T) {
	rt := NewRuntime(t.Context(), dialect.Salt2018)
	var got, want []Value
	for size := range 2 * shortText {
		parts := []string{strconv.Itoa(size), strings.Repeat("é", size/2), ""}[:size%4]
		text := strings.Join(parts, ", ")
		data := []byte(text)
		got = append(got, rt.NewStr(rt.Join(parts, ", ")), rt.StringLike(ByteStr("x"), rt.TextOf(data)),
			rt.StringLike(Markup("x"), text), rt.StringLike(Int(1), text), rt.wrap(kindBytes, text))
		want = append(want, Str(text), ByteStr(text), Markup(text), Str(text), Bytes(text))
		clear(data)
	}
	runtime.GC()
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("got %#v, want %#v", got[i], want[i])
		}
	}
}
