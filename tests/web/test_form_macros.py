import pytest
from flask import render_template_string
from wtforms import Form, StringField


class NameForm(Form):
    name = StringField("Name")


@pytest.mark.parametrize(
    "call",
    [
        "field(form.name, help=help, size=3)",
        "input('name', 'Name', '<b>', help=help, size=3)",
        "select('name', 'Name', ['<b>'], help=help, size=3)",
    ],
)
def test_a_control_has_its_label_its_help_and_its_attributes(app, call):
    form = NameForm(name="<b>")
    html = render_template_string("{{ forms." + call + " }}", form=form, help="In full.")
    assert '<label for="name">Name</label>' in html
    assert 'id="name-help">In full.' in html
    for attribute in ('id="name"', 'aria-describedby="name-help"', 'size="3"', 'value="&lt;b&gt;"'):
        assert attribute in html
