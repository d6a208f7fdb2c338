from tests.clients import PASSWORD


def signed_in(page, url):
    """Open a desk page by way of the sign-in form."""
    page.goto(url)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(url)
    return page
