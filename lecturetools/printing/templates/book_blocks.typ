// The things that a chapter of the book is made of.
#let data = json("data.json")
#let (accent, tint) = (rgb("#00578a"), rgb("#eef5fa"))
#let prefix = state("prefix", "") // of the numbers of figures and equations
#let in-chapter(n) = context [#prefix.get().#n]
#let problem-name(chapter, problem) = "Problem " + chapter.prefix + "." + str(problem.index)
#let page-of(name) = context counter(page).at(label(name)).first()

#let cross-reference(name, body) = if name in data.labels { link(label(name), text(fill: accent, body)) } else { body }

// `source` is Typst markup from Pandoc. A link to a notebook becomes a link to its chapter or section.
#let markup(source, with-addresses: false, with-pages: false) = {
  let our-link(address, ..body) = {
    let body = body.pos().at(0, default: address)
    if address.starts-with("http") {
      link(address, body)
      if with-addresses { link(address, text(size: 0.85em, fill: luma(70))[ ‹#address›]) }
    } else {
      let name = if address in data.labels { address } else { address.split("#").first() }
      cross-reference(name, body)
      if with-pages and name in data.labels [,~p.~#page-of(name)]
    }
  }
  // Pandoc centres a table, and puts it in a figure, where the glossary could not go on to the next page.
  let our-figure(body, ..rest) = if rest.named().at("kind", default: none) == table { block(breakable: with-pages, body) } else { body }
  let term(number, is-bold) = [#metadata((number, is-bold))<term>]
  let marked = source.replace(regex("\u{e000}(\d+)(b?)\u{e001}"), found => {
    "#term(" + found.captures.first() + ", " + repr(found.captures.last() == "b") + ");"
  })
  let rule = line(length: 100%, stroke: 0.4pt + gray)
  show regex("(Result|Worked example) \w+\.\d+"): it => cross-reference(it.text, it)
  eval(marked, mode: "markup", scope: (link: our-link, figure: our-figure, term: term, horizontalrule: rule, horizontalRule: rule))
}

#let listing(body, ..look) = block(width: 100%, inset: (x: 5pt, y: 6pt), ..look, {
  set par(justify: false, leading: 0.55em)
  show raw: set text(size: 7.3pt)
  body
})

#let set-block(x, chapter, sources-before) = {
  let labelled(body) = if x.label == "" { body } else [#body#label(x.label)]
  if x.kind == "heading" {
    labelled(heading(level: x.level + 1, markup(x.text)))
  } else if x.kind == "anchor" {
    labelled(metadata(none))
  } else if x.kind == "text" {
    set math.equation(numbering: n => [(#in-chapter(n))])
    markup(x.text, with-pages: chapter.is_glossary)
    parbreak()
  } else if x.kind == "example" {
    block(width: 100%, stroke: (left: 0.8pt + accent), inset: (left: 9pt, y: 2pt), markup(x.text))
  } else if x.kind == "aside" {
    block(width: 100%, inset: (left: 1.5em), text(size: 9.5pt, markup(x.text)))
  } else if x.kind == "signature" {
    block(inset: (left: 1.5em), text(size: 9.5pt)[_Write the function_ #raw(x.text).])
  } else if x.kind == "code" {
    listing(raw(x.text, lang: "python", block: true), fill: luma(246), breakable: x.text.split("\n").len() > 16)
  } else if x.kind == "printed" {
    listing(raw(x.text, block: true), stroke: (left: 0.8pt + luma(170)), above: 0.6em, breakable: false)
  } else if x.kind == "result" {
    block(width: 100%, breakable: false, above: 0.6em, stroke: (left: 0.8pt + luma(170)), inset: (left: 6pt, y: 3pt), {
      set par(justify: false)
      text(size: 9.5pt, markup(x.text))
    })
  } else if x.kind == "figure" {
    block(above: 1.2em, below: 1.4em, width: 100%, figure(image(x.file, width: 88%, alt: x.caption), caption: x.caption))
  } else if x.kind == "problem" {
    let name = problem-name(chapter, x)
    set image(width: 70mm)
    block(breakable: false, width: 100%, above: 1.3em)[
      *#name.*#label(name) #emph(if x.title.ends-with("?") { x.title } else { x.title + "." }) #h(1fr) #link(label("answer to " + name), text(size: 9pt, fill: accent)[Answer on page #page-of("answer to " + name)])

      #markup(x.question)
    ]
  } else if x.kind == "sources" {
    let numbers = range(chapter.sources.len()).map(k => str(sources-before + k + 1))
    [The bibliography has this chapter's sources: #numbers.map(n => link(label("source " + n), text(fill: accent)[[#n]])).join(", ").]
  }
}
