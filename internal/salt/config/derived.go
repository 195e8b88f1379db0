package config

import (
	"path"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// derive sets the options that Salt works out from the configured ones.
func derive(rt *value.Runtime, options, configured *value.Dict) {
	text := func(name string) string { return value.Show(options.Get(name)) }
	set := func(name, text string) {
		options.SetAt(Text(rt, name), Text(rt, text), configured.OriginOf(value.Str(name)))
	}
	// Where the option was renamed, its old name still sets it.
	if env := options.Get("environment"); env != nil && value.IsNone(options.Get(rt.Rendering.EnvOption)) {
		options.Set(Text(rt, rt.Rendering.EnvOption), env)
	} else if env != nil {
		options.Set(Text(rt, "environment"), options.Get(rt.Rendering.EnvOption))
	}
	// Each of Salt's programs adds this one from its command line.
	if configured.Get("config_dir") == nil {
		set("config_dir", path.Dir(text("conf_file")))
	}
	if configured.Get("hash_type") != nil {
		set("hash_type", strings.ToLower(text("hash_type")))
	}
	if id, domain := text("id"), text("append_domain"); configured.Get("id") != nil {
		if !strings.HasSuffix(id, domain) && !strings.HasSuffix(id, ".") {
			id += "." + domain
		}
		set("id", id)
	}
	for _, name := range []string{"pki_dir", "cachedir", "sock_dir", "extension_modules", "pidfile", "log_file"} {
		moves := configured.Get("root_dir") != nil || configured.Get(name) != nil && !strings.Contains(text(name), ":")
		if moves && !strings.HasPrefix(text(name), text("root_dir")) && !strings.Contains(text(name), "://") {
			set(name, path.Join(text("root_dir"), text(name)))
		}
	}
}
