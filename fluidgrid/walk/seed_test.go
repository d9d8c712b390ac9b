package walk_test

import "flag"

// Property tests try the same cases in every run. Pass -rapid.seed=0 for new ones.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
