"""Time the lab in Chromium: python -m tests._apps.lab.timing --data sms"""

import sys
import time
from statistics import median, quantiles

from tests._apps.lab.running import chromium, running_lab, settle

TEXT = "Congratulations, you have won a free holiday! Call now to claim"
# The time from setting a control until the answer is on the page and has been laid out.
CHANGE = """([name, value]) => new Promise((done) => {
    const [form, start] = [document.forms[0], performance.now()];
    const observer = new MutationObserver((changes) => {
        if (changes.every((change) => change.attributeName === "aria-busy")) return;
        observer.disconnect();
        done(form.offsetHeight && performance.now() - start);
    });
    observer.observe(form, { subtree: true, childList: true, attributes: true });
    form.elements[name].value = value;
    form.elements[name].dispatchEvent(new Event("input", { bubbles: true }));
})"""


def change(page, what, name, values):
    times = [page.evaluate(CHANGE, [name, value]) for value in values]
    print(f"{what:45} median {median(times):4.0f} ms, 95% {quantiles(times, n=20)[-1]:4.0f} ms")


def main():
    keys = [TEXT[:n] for n in range(1, len(TEXT))]
    with chromium() as browser:
        page, start = browser.new_page(), time.perf_counter()

        def reached(what):
            print(f"{what:45} {time.perf_counter() - start:.2f} s")

        with running_lab(*sys.argv[1:]) as (_, address):
            page.goto(address)
            reached("the first page")
            page.wait_for_selector(".pulls")
            reached("the first working")
            page.wait_for_selector(".card .waiting", state="detached", timeout=600_000)
            reached("every model answers")
            change(page, "a key, while a network trains", "text", keys)
            page.wait_for_selector("[data-again]", state="detached", timeout=600_000)
            reached("every model trained")
            change(page, "a step of α", "alpha", [n / 20 for n in range(3, 23)])
            for model in page.locator("[name=model]").all():
                model.check()
                settle(page)
                change(page, f"a key, showing {model.get_attribute('value')}", "text", keys)


if __name__ == "__main__":
    main()
