// Package bundled names the rulesets that are built in.
package bundled

import (
	"io/fs"
	"strings"

	"github.com/houserule-lang/houserule/rulesets"
)

// Names returns their names, in order.
func Names() []string {
	names, _ := fs.Glob(rulesets.FS, "*.rules") // only a bad pattern fails
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".rules")
	}
	return names
}
