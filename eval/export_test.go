package eval

// IsLight reports whether a program tries light code before a machine.
func IsLight(p *Program) bool { return p.light != nil }
