package kernel

// The kernel may use + - * >> (by a constant) == < > && ||, min, max and these. Each is
// one or two vector instructions.

func abs(v int32) int32 { return max(v, -v) }

// pick returns yes if the condition holds, and no otherwise.
func pick(condition bool, yes, no int32) int32 {
	if condition {
		return yes
	}
	return no
}

// along returns v as seen along direction: v, -v, or 0 if direction is 0.
// Working on magnitudes and restoring the sign with it rounds alike both ways.
func along(v, direction int32) int32 {
	return pick(direction < 0, -v, pick(direction == 0, 0, v))
}

// quotient divides positive numbers up to 1<<24. Vector units divide only
// floats, and one IEEE division gives the same bits on every platform.
func quotient(a, b int32) int32 { return int32(float32(a) / float32(b)) }
