# conda env create -f environment.yml && conda activate lecturelib && lecturelib lab
# Conda supplies Python; the packages are those that pyproject.toml declares.
name: lecturelib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  - pip:
      - --editable .
