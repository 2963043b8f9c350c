// The course as a book. book.py makes the data, and book_blocks.typ sets what is in a chapter.
#import "book_blocks.typ": *

#set document(title: data.title)
#set text(size: 10.5pt, lang: "en", region: "gb")
#set par(justify: true, spacing: 0.95em, leading: 0.6em)
#set page(paper: "a4", margin: (x: 25mm, top: 26mm, bottom: 24mm))
#set figure(numbering: n => in-chapter(n))
#set table(stroke: (x, y) => (bottom: if y == 0 { 0.6pt } else { 0.3pt + luma(200) }), inset: (x: 5pt, y: 4pt))
#show table: set par(justify: false)
#show table: set text(size: 9.5pt)
#show table: set align(left)
#show table.cell.where(y: 0): strong
#show figure.caption: it => align(left, text(size: 9pt)[*#it.supplement #context it.counter.display(it.numbering).* #it.body])
#show raw: set text(font: "DejaVu Sans Mono", ligatures: false)
#show quote.where(block: true): it => {
  let is-result = "Result " in repr(it.body) // another quotation may be a misprint, in lesson 15
  let look = if is-result { (fill: tint, stroke: (left: 2pt + accent)) } else { (stroke: (left: 2pt + luma(190))) }
  set block(above: 1em, below: 1em)
  block(width: 100%, breakable: false, inset: 9pt, above: 1.3em, below: 1.3em, ..look, it.body)
}
#show heading: set text(fill: accent, hyphenate: false)
#show heading: set par(justify: false)
#show heading.where(level: 1): set text(size: 28pt)
#show heading.where(level: 2): it => block(inset: (top: 10mm), below: 8mm, text(size: 22pt, it.body))
#show heading.where(level: 3): set text(size: 13pt)
#show heading.where(level: 3): set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 4): set text(size: 10.5pt)
#show heading.where(level: 4): set block(above: 1.4em, below: 0.7em)

// The title page
#let pictures = data.chapters.map(chapter => chapter.blocks.filter(x => x.kind == "figure")).flatten()
#page(align(center)[
  #set par(justify: false)
  #v(1fr)
  #text(size: 32pt, weight: "bold", fill: accent, hyphenate: false, data.title)

  #text(size: 16pt)[A course on curves and surfaces]
  #v(18mm)
  #if pictures != () { image(pictures.first().file, width: 100%) }
  #v(2fr)
])

#set page(numbering: "i")
#heading(level: 2, outlined: false, bookmarked: true)[About this book]

This book is made from a set of Jupyter notebooks, which are also a website. There, every figure is
live: you drag its points, and move its sliders. Here, a figure shows one state, and its caption gives
the settings. Where the text asks you to drag or to press something, use the website or the notebook.
You can also make your prediction on paper, and read the answer that follows it.

The code is Python. Each result under a piece of code was computed when the book was made.
"Proved" means that SymPy has proved a formula on symbols.

*Exercises* ask for code or for an argument. The notebooks and the website check the code, so the
book gives only hints. *Problems* are for pen and paper, and their answers are at the back.

#pagebreak()
#heading(level: 2, outlined: false, bookmarked: true)[Contents]
#show outline.entry.where(level: 1): it => block(above: 1.3em, sticky: true, strong(it))
#outline(title: none, depth: 2, indent: 1em)

#set page(numbering: "1", header: context {
  let chapters = query(heading.where(level: 2))
  if chapters.all(x => x.location().page() != here().page()) {
    align(right, text(size: 9pt, style: "italic", chapters.filter(x => x.location().page() < here().page()).last().body))
  }
})
#counter(page).update(1)

#let title-of(chapter) = [#if chapter.number != "" [#chapter.number. ]#markup(chapter.name)]
#let start(title) = { pagebreak(weak: true); heading(level: 2, title) }

#let set-chapter(chapter, sources-before) = {
  pagebreak(weak: true)
  prefix.update(chapter.prefix)
  counter(figure.where(kind: image)).update(0)
  counter(math.equation).update(0)
  [#heading(level: 2, title-of(chapter))#label(chapter.label)]
  for (x, next) in chapter.blocks.zip((..chapter.blocks.slice(calc.min(1, chapter.blocks.len())), (kind: ""))) {
    let body = set-block(x, chapter, sources-before)
    let stays-with-next = next.kind in ("result", "printed", "sources", "signature") and x.kind in ("code", "text")
    if stays-with-next { block(sticky: true, width: 100%, body) } else { body }
  }
}

#let (lessons, glossaries) = (false, true).map(kind => data.chapters.filter(x => x.is_glossary == kind))
#{
  let (part, sources) = ("", 0)
  for chapter in lessons {
    if chapter.part != part and chapter.part != "" {
      part = chapter.part
      page(header: none, footer: none)[
        #v(1fr)
        #heading(level: 1, part)
        #v(6mm)
        #for each in data.chapters.filter(x => x.part == part) {
          block(below: 1.1em)[*#link(label(each.label), title-of(each))* \ #each.about]
        }
        #v(2fr)
      ]
    }
    set-chapter(chapter, sources)
    sources += chapter.sources.len()
  }
}

#if lessons.any(chapter => chapter.problems != ()) {
  start[Answers to the problems]
  set image(width: 60mm)
  set text(size: 9.5pt)
  for chapter in lessons.filter(x => x.problems != ()) {
    heading(level: 3, title-of(chapter))
    for problem in chapter.problems {
      let name = problem-name(chapter, problem)
      block(sticky: true, above: 1.3em)[*#link(label(name), name).* #problem.title#label("answer to " + name)]
      markup(problem.working)
    }
  }
}

#for chapter in glossaries {
  set-chapter(chapter, 0)
}

#if lessons.any(chapter => chapter.sources != ()) {
  start[Bibliography]
  set text(size: 9.5pt)
  set par(justify: false)
  let number = 0
  for chapter in lessons.filter(x => x.sources != ()) {
    heading(level: 4, title-of(chapter))
    for source in chapter.sources {
      number += 1
      let entry = markup(source, with-addresses: true)
      block(breakable: false, below: 0.8em, grid(columns: (9mm, 1fr), [[#number]#label("source " + str(number))], entry))
    }
  }
}

#context {
  let marks = query(<term>)
  if marks != () {
    start[Index]
    [A page number in bold shows where the text stresses or defines the term.]
    set text(size: 9.5pt)
    set par(justify: false, hanging-indent: 1em, spacing: 0.6em)
    let pages = data.terms.map(_ => (:))
    for mark in marks {
      let page = str(counter(page).at(mark.location()).first())
      let (term, is-bold) = mark.value
      if is-bold or page not in pages.at(term) { pages.at(term).insert(page, (mark.location(), is-bold)) }
    }
    v(4mm)
    columns(2, for (term, places) in data.terms.zip(pages).filter(pair => pair.last() != (:)) {
      let links = places.pairs().map(((page, (at, is-bold))) => link(at, if is-bold { strong(page) } else { page }))
      par[#term, #links.join(", ")]
    })
  }
}
