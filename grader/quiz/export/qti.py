"""A QTI 1.2 package in the dialect that Canvas exports."""

import io
import zipfile
from decimal import Decimal
from xml.etree.ElementTree import Element, tostring

from grader.quiz.export.items import FILES, Item, Response, add
from grader.quiz.model import Kind

TYPES = {
    Kind.SINGLE: "multiple_choice",
    Kind.MULTIPLE: "multiple_answers",
    Kind.TRUE_FALSE: "true_false",
    Kind.NUMBER: "numerical",
    Kind.TEXT: "short_answer",
    Kind.MATCHING: "matching",
    Kind.ESSAY: "essay",
}
RESPONSE = "response1"


def write(id: str, title: str, items: list[Item]) -> bytes:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    section = add(add(root, "assessment", ident=id, title=title), "section", ident="root_section")
    pictures: dict[str, bytes] = {}
    for item in items:
        _item(add(section, "item", ident=f"{id}_{item.id}", title=item.id), item)
        pictures |= {f"images/{name}": content for name, content in item.pictures.items()}
    manifest = Element(
        "manifest",
        identifier=f"{id}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
    resources, path = add(manifest, "resources"), f"{id}/{id}.xml"
    add(add(resources, "resource", identifier=id, type="imsqti_xmlv1p2"), "file", href=path)
    for number, name in enumerate(pictures):
        resource = add(resources, "resource", identifier=f"{id}_{number}", type="webcontent")
        resource.set("href", add(resource, "file", href=name).attrib["href"])
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, tree in (("imsmanifest.xml", manifest), (path, root)):
            archive.writestr(name, tostring(tree, "utf-8", xml_declaration=True))
        for name, content in pictures.items():
            archive.writestr(name, content)
    return package.getvalue()


def _item(element: Element, item: Item) -> None:
    metadata = add(element, "itemmetadata/qtimetadata")
    facts = {"question_type": f"{TYPES[item.kind]}_question", "points_possible": f"{item.points:g}"}
    for label, entry in facts.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    presentation, rules = add(element, "presentation"), add(element, "resprocessing")
    _material(presentation, item.prompt)
    add(rules, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    if item.explanation and item.kind is not Kind.ESSAY:  # a rubric is not for students
        add(_feedback(element, rules, "general_fb", item.explanation), "other")
    if item.kind is Kind.MATCHING:
        _matching(presentation, rules, item.responses)
    elif item.kind in (Kind.NUMBER, Kind.TEXT, Kind.ESSAY):
        _typed(presentation, rules, item)
    else:
        _choice(element, presentation, rules, item)


def _choice(element: Element, presentation: Element, rules: Element, item: Item) -> None:
    several = item.kind is Kind.MULTIPLE
    count = "Multiple" if several else "Single"
    lid = add(presentation, "response_lid", ident=RESPONSE, rcardinality=count)
    labels = add(lid, "render_choice", shuffle="Yes" if item.shuffled else "No")
    options = {f"option{n}": response for n, response in enumerate(item.responses, 1)}
    for ident, response in options.items():
        text = response.text.title() if item.kind is Kind.TRUE_FALSE else response.text
        _material(add(labels, "response_label", ident=ident), text)
        if response.feedback:
            condition = _feedback(element, rules, f"{ident}_fb", response.feedback)
            add(condition, "varequal", ident, respident=RESPONSE)
    condition = add(_award(rules), "and") if several else _award(rules)
    for ident, response in options.items():
        if several or response.credit:
            path = "varequal" if response.credit > 0 else "not/varequal"
            add(condition, path, ident, respident=RESPONSE)


def _typed(presentation: Element, rules: Element, item: Item) -> None:
    box = add(
        add(presentation, "response_str", ident=RESPONSE, rcardinality="Single"), "render_fib"
    )
    add(box, "response_label", ident="answer1")
    if item.kind is Kind.ESSAY:
        return
    condition = _award(rules)
    for response in (response for response in item.responses if response.credit):
        if item.kind is Kind.TEXT:
            add(condition, "varequal", response.text, respident=RESPONSE)
        else:
            box.set("fibtype", "Decimal")
            number, margin = Decimal(response.text), Decimal(f"{response.margin:.15g}")
            add(condition, "vargte", f"{number - margin:f}", respident=RESPONSE)
            add(condition, "varlte", f"{number + margin:f}", respident=RESPONSE)


def _matching(presentation: Element, rules: Element, responses: list[Response]) -> None:
    targets = sorted({response.target for response in responses})
    pairs = [response for response in responses if response.credit]
    for number, pair in enumerate(pairs, 1):
        lid = add(presentation, "response_lid", ident=f"response_{number}")
        _material(lid, pair.text)
        labels = add(lid, "render_choice")
        for place, target in enumerate(targets):
            add(add(labels, "response_label", ident=f"target{place}"), "material/mattext", target)
        ident = f"target{targets.index(pair.target)}"
        add(_award(rules, 100 / len(pairs)), "varequal", ident, respident=f"response_{number}")


def _award(rules: Element, share: float = 100) -> Element:
    """A rule that gives marks. Returns its empty condition."""
    whole = share == 100
    rule = add(rules, "respcondition", **{"continue": "No" if whole else "Yes"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", f"{share:.4g}", action="Set" if whole else "Add", varname="SCORE")
    return condition


def _feedback(item: Element, rules: Element, ident: str, html: str) -> Element:
    """A rule that shows feedback. Returns its empty condition."""
    _material(add(add(item, "itemfeedback", ident=ident), "flow_mat"), html)
    rule = add(rules, "respcondition", **{"continue": "Yes"})
    condition = add(rule, "conditionvar")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
    return condition


def _material(parent: Element, html: str) -> None:
    html = html.replace(FILES, "%24IMS-CC-FILEBASE%24/images/")
    add(parent, "material/mattext", html, texttype="text/html")
