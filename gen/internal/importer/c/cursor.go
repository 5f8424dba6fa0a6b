package c

// A cursor holds the tokens that are left to read. A function that takes a *cursor consumes its caller's tokens,
// and one that takes a cursor works on a copy.
type cursor []token

// peek returns the next token. At the end it returns a token without text.
func (c cursor) peek() token { return c.peekAt(0) }

// peekAt is peek for the token that comes i places after the next.
func (c cursor) peekAt(i int) token {
	if i >= len(c) {
		return token{}
	}
	return c[i]
}

// next consumes the token that peek returns.
func (c *cursor) next() token {
	t := c.peek()
	if len(*c) > 0 {
		*c = (*c)[1:]
	}
	return t
}

// skip consumes the next token if it has one of the texts.
func (c *cursor) skip(texts ...string) {
	if c.peek().is(texts...) {
		c.next()
	}
}

// until consumes and returns the tokens before the first of the stops, or all of them if there is no stop.
func (c *cursor) until(stops ...string) []token {
	start := *c
	for len(*c) > 0 && !c.peek().is(stops...) {
		c.next()
	}
	return c.since(start)
}

// since returns the tokens that c has consumed since it was equal to start.
func (c cursor) since(start cursor) []token { return start[:len(start)-len(c)] }

// line consumes and returns the tokens up to the end of the line.
func (c *cursor) line() []token {
	start := *c
	c.next()
	for len(*c) > 0 && !c.peek().startsLine {
		c.next()
	}
	return c.since(start)
}
