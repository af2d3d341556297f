package eval

import (
	"math/rand/v2"
	"sync"

	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/lang"
)

// RunOption changes how lines are rolled, or how their odds are found.
type RunOption func(*runOptions)

type runOptions struct {
	source    *dice.Uniform // nil for the default
	faces     []*lang.Number
	exact     bool
	noRolling bool
	progress  func(done float64)
}

func (o runOptions) with(opts []RunOption) runOptions {
	for _, option := range opts {
		option(&o)
	}
	return o
}

// Dice is a source of chance, such as a *rand.Rand of math/rand/v2.
type Dice interface {
	// IntN returns a number from 0 to n-1, each as likely as the others.
	IntN(n int) int
}

// Random draws dice from the host's own source. Rolls that share it are as safe to run at once as it is.
func Random(source Dice) RunOption {
	if source == nil {
		source = globalDice{}
	}
	return func(o *runOptions) { o.source = &dice.Uniform{Random: source} }
}

// Seed draws dice from a stream that is the same on every platform and in every release. All that
// is given this one option shares the stream, and each roll moves it on.
func Seed(seed uint64) RunOption {
	const stream = 0x686f75736572756c // any constant would do, but it may never change
	return Random(&seededDice{generator: rand.NewPCG(seed, stream)})
}

// Faces supplies the faces of each roll's first dice, as "rolling" does.
func Faces(faces ...int64) RunOption {
	script := make([]*lang.Number, len(faces))
	for i, face := range faces {
		script[i] = &lang.Number{Value: face}
	}
	return func(o *runOptions) { o.faces = script }
}

// Rolling is [Faces] for text such as "6, _, 3".
func Rolling(faces string) (RunOption, error) {
	script, mistake := lang.ParseFaces("", faces)
	if mistake != nil {
		return nil, errorsOf(faultsOf(mistake)...)
	}
	return func(o *runOptions) { o.faces = script }, nil
}

// NoRolling refuses to roll a line that has "rolling" in it, for a table where nobody may choose their dice.
func NoRolling() RunOption { return func(o *runOptions) { o.noRolling = true } }

// Exact makes odds that are past [Limits].OddsSteps an error, where they would be sampled.
func Exact() RunOption { return func(o *runOptions) { o.exact = true } }

// Progress reports, many times a second, the share of the odds budget that long work has used, and
// from 1 to 2 how far sampling has come.
func Progress(report func(done float64)) RunOption {
	return func(o *runOptions) { o.progress = report }
}

type globalDice struct{}

func (globalDice) IntN(n int) int { return rand.IntN(n) }

var defaultDice = &dice.Uniform{Random: globalDice{}}

type seededDice struct {
	lock      sync.Mutex
	generator *rand.PCG
}

// IntN rejects the lowest numbers so that the rest divide evenly. It is written out here because
// the dice for a seed must not change with Go's.
func (s *seededDice) IntN(count int) int {
	sides := uint64(count)
	s.lock.Lock()
	n := s.generator.Uint64()
	for n < sides && n < -sides%sides {
		n = s.generator.Uint64()
	}
	s.lock.Unlock()
	return int(n % sides)
}
