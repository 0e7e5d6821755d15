# To drop a chapter, remove its line. A page whose name begins with a number is that chapter.
format: jb-book
root: index
parts:
  - caption: Part I. One neuron
    chapters:
      - file: 01-learning-from-data
      - file: 02-the-neuron
      - file: 03-the-perceptron
      - file: 04-activation-functions
  - caption: Part II. How a network learns
    chapters:
      - file: 05-multilayer-networks
      - file: 06-cost-functions
      - file: 07-gradient-descent
      - file: 08-backpropagation
      - file: 09-gradient-descent-variants
      - file: 10-preparing-data
      - file: 11-the-training-loop
  - caption: Part III. Generalising
    chapters:
      - file: 12-measuring-a-model
      - file: 13-overfitting
      - file: 14-regularisation
      - file: 15-mnist
  - caption: Part IV. Beyond dense layers
    chapters:
      - file: 16-convolutional-networks
      - file: 17-recurrent-networks
      - file: 18-learning-without-labels
      - file: 19-your-own-project
  - caption: Reference
    chapters:
      - file: playground
      - file: primer
      - file: notation
      - file: glossary
      - file: myths
      - file: extending
      - file: api
      - file: instructors
