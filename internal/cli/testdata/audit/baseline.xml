<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="HandOffLint: Document" tests="4" failures="1" errors="0" skipped="1">
  <testsuite name="score" tests="1" failures="0" errors="0" skipped="0">
    <testcase name="readiness score" classname="handofflint.score">
      <system-out>80.2 of 100, needs work.&#xA;2 findings in 8 layers: 1 high, 1 medium.&#xA;Against the baseline: 1 new, 1 still open, 1 fixed.&#xA;Points lost: contrast 14.7, copy 5.1.&#xA;Shop / Checkout (1:1): 78.1&#xA;Shop / Basket (1:2): 96.9</system-out>
    </testcase>
  </testsuite>
  <testsuite name="contrast" tests="1" failures="1" errors="0" skipped="0">
    <testcase name="Total (2:1) insufficient-contrast-34009872078d" classname="handofflint.insufficient-contrast">
      <failure message="New: #bbbbbb on #ffffff is 1.91:1; AA needs 4.5:1. Use #767676." type="high">Checkout / Total (2:1)&#xA;#bbbbbb on #ffffff is 1.91:1; AA needs 4.5:1. Use #767676.&#xA;Also on Tax &lt;19%&gt; @anna (2:2).&#xA;New on Tax &lt;19%&gt; @anna (2:2).</failure>
    </testcase>
  </testsuite>
  <testsuite name="copy" tests="1" failures="0" errors="0" skipped="1">
    <testcase name="Free shiping (3:1) misspelling-7fea5fbc9417" classname="handofflint.misspelling">
      <skipped message="Still open: &#34;shiping&#34; looks misspelt. Write &#34;shipping&#34;.">Basket / Free shiping (3:1)&#xA;&#34;shiping&#34; looks misspelt. Write &#34;shipping&#34;.</skipped>
    </testcase>
  </testsuite>
  <testsuite name="fixed" tests="1" failures="0" errors="0" skipped="0">
    <testcase name="Your adress (2:3) misspelling-ccca4bddc407" classname="handofflint.misspelling">
      <system-out>Fixed: &#34;adress&#34; looks misspelt. Write &#34;address&#34;.</system-out>
    </testcase>
  </testsuite>
</testsuites>
