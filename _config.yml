# The title shows on the front page, in the sidebar, and in the notebooks, slides and PDF.
title: "annlab: neural networks, hands on"
author: the annlab contributors
copyright: "2027"

# Once the book is on GitHub, give its address here, such as https://github.com/OWNER/NAME.
# Each chapter then gains Colab and Binder links.
repository:
  url: ""

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath, html_image, tasklist]

sphinx:
  # This runs the chapters, and brings the figures and exercises to life.
  extra_extensions: [annlab.site.extension]
  config:
    language: en_GB
    # With false, answers are still checked, and no solution is published.
    annlab_solutions: true
