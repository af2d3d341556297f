// Package eval embeds houserule: it loads rules, binds characters to them, rolls lines, explains
// each roll and gives exact odds.
//
//	rules, err := eval.Open(ctx, "name", eval.Library(rulesets.FS))
//	hero, err := rules.NewCharacter("Ann", map[string]any{"level": 3, "STR": 15})
//	result, err := rules.Roll(ctx, hero, chatMessage)
//	fmt.Println(result.Explain())
//
// A line that is rolled often can be compiled once, with [Rules.Compile]. Rolling it then
// allocates nothing, unless it builds text, draws more than 38 dice, or has more than three arguments.
//
// [Rules], [Character], [Program], [Result] and [Value] never change, and are safe to share
// between goroutines. [Limits] are always on, and no file is read unless [Files] allows it, so the
// rules and the lines may come from strangers. Every error is an [Errors].
package eval
