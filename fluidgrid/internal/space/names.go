package space

import (
	"fmt"
	"strings"
)

// Lookup returns the index of name, ignoring letter case and outer spaces. The
// error calls the thing a kind, and lists the names that would have worked.
func Lookup[T ~uint8](name, kind string, names []string) (T, error) {
	for i, known := range names {
		if strings.EqualFold(known, strings.TrimSpace(name)) {
			return T(i), nil
		}
	}
	return 0, fmt.Errorf("unknown %s %q: use one of %s", kind, name, strings.Join(names, ", "))
}

// NameOf undoes Lookup, and gives a value that has no name its number.
func NameOf[T ~uint8](value T, kind string, names []string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("%s %d", kind, uint8(value))
}
